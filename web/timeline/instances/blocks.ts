// The core computes instances in blocks. An instance's position in its block is its lane.
import { Block } from '../generated.js';
import type { Selection } from './selection.js';

export const BLOCK_LANES: number = Block.Lanes;

/**
 * For each of 1 or BLOCK_LANES lanes, its instance's place in the selection, or -1 to leave it alone. A number stands
 * for a whole block of consecutive places, and is the first of them.
 */
export type Places = ArrayLike<number> | number;

const ALL_LANES = ~0;

/** Writes the 64-bit set of the lanes that have a place, as two words. */
export function writeLanes(words: Int32Array, at: number, places: Places): void {
  const whole = typeof places === 'number';
  words[at] = words[at + 1] = whole ? ALL_LANES : 0;
  if (whole) return;
  for (let lane = 0; lane < places.length; lane++) {
    if (places[lane] >= 0) words[at + (lane >> 5)] |= 1 << lane;
  }
}

/**
 * Calls `visit` for each block that the selection touches, in rising order, leaving out the instances that are not used.
 * `places` is reused between calls.
 */
export function forEachBlock(
  selection: Selection,
  visit: (block: number, places: Places) => void,
  isUsed?: (index: number) => boolean,
): void {
  const { only, size } = selection;
  const order = selection.order();
  const places = new Int32Array(BLOCK_LANES);
  let next = 0;
  for (; !only && !isUsed && next + BLOCK_LANES <= size; next += BLOCK_LANES) visit(next / BLOCK_LANES, next);
  while (next < size) {
    let block = -1;
    places.fill(-1);
    for (; next < size; next++) {
      const place = order ? order[next] : next;
      const index = selection.indexAt(place);
      if (isUsed && !isUsed(index)) continue;
      if (block < 0) block = Math.floor(index / BLOCK_LANES);
      if (index >= (block + 1) * BLOCK_LANES) break;
      places[index - block * BLOCK_LANES] = place;
    }
    if (block >= 0) visit(block, places);
  }
}
