import type { Selection } from './selection.js';
import { BLOCK_LANES, type Places } from '../output/track.js';

/**
 * Calls `visit` for each block of BLOCK_LANES instances that the selection touches, in rising order. `places` is
 * reused between calls.
 */
export function forEachBlock(selection: Selection, visit: (block: number, places: Places) => void): void {
  const { only, size } = selection;
  const order = selection.order();
  const places = new Int32Array(BLOCK_LANES);
  let next = 0;
  for (; !only && next + BLOCK_LANES <= size; next += BLOCK_LANES) visit(next / BLOCK_LANES, next);
  while (next < size) {
    let block = -1;
    places.fill(-1);
    for (; next < size; next++) {
      const place = order ? order[next] : next;
      const index = selection.indexAt(place);
      if (block < 0) block = Math.floor(index / BLOCK_LANES);
      if (index >= (block + 1) * BLOCK_LANES) break;
      places[index - block * BLOCK_LANES] = place;
    }
    visit(block, places);
  }
}
