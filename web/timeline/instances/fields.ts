// Copies blocks of instances, with `width` numbers each, between a user's array and packed floats.
import { BLOCK_LANES } from './blocks.js';
import type { Layout } from './instance-arrays.js';

/** Whether a set of lanes, given as two words, has `lane`. */
export function hasLane(low: number, high: number, lane: number): boolean {
  return (((lane < 32 ? low : high) >> lane) & 1) === 1;
}

/** The first lane of a set that is not empty. */
export function firstLane(low: number, high: number): number {
  // A number and its negative share only their lowest bit.
  return low ? 31 - Math.clz32(low & -low) : 63 - Math.clz32(high & -high);
}

/** One more than the last lane of a set. */
export function endLane(low: number, high: number): number {
  return high ? 64 - Math.clz32(high) : 32 - Math.clz32(low);
}

/** Instances beyond the end of the array are read as zeros. */
export function readBlock(layout: Layout, width: number, block: number): Float32Array {
  const { array, stride, offset } = layout;
  const packed = new Float32Array(width * BLOCK_LANES);
  const start = offset + stride * BLOCK_LANES * block;
  if (stride === width) packed.set(array.subarray(start, start + packed.length));
  else readBlockInto(layout, width, block, packed, 0);
  return packed;
}

/** As `readBlock`, into `packed` from `at` on. It is slower, but leaves no garbage. */
export function readBlockInto(
  { array, stride, offset }: Layout,
  width: number,
  block: number,
  packed: Float32Array | Float64Array,
  at: number,
): void {
  for (let lane = 0; lane < BLOCK_LANES; lane++) {
    const start = offset + stride * (BLOCK_LANES * block + lane);
    for (let part = 0; part < width; part++)
      packed[at + width * lane + part] = start + part < array.length ? array[start + part] : 0;
  }
}

/** Writes a set of lanes, given as two words, but none beyond the end of the array. */
export function writeBlock(
  layout: Layout,
  packed: Float32Array,
  block: number,
  low: number,
  high: number,
): void {
  const { array, stride, offset } = layout;
  const width = packed.length / BLOCK_LANES;
  const start = offset + stride * BLOCK_LANES * block;
  const whole = (low & high) === -1;
  if (whole && stride === width && start + packed.length <= array.length) return array.set(packed, start);
  const end = Math.min(endLane(low, high), Math.ceil((array.length - start) / stride));
  for (let lane = firstLane(low, high); lane < end; lane++) {
    if (!whole && !hasLane(low, high, lane)) continue;
    for (let part = 0; part < width; part++)
      array[start + stride * lane + part] = packed[width * lane + part];
  }
}

/** Copies one instance, if both arrays have it. */
export function copyInstance(from: Layout, to: Layout, width: number, index: number): void {
  const source = from.offset + from.stride * index;
  if (source >= from.array.length) return;
  for (let part = 0; part < width; part++)
    to.array[to.offset + to.stride * index + part] = from.array[source + part];
}
