// Has the core evaluate blocks of points, a few at a time, and copies them into the user's array.
import type { Handle } from '../runtime/handles.js';
import { type Heap, heap } from '../runtime/memory.js';
import {
  BLOCK_LANES,
  type BoundsOwner,
  type Layout,
  endLane,
  firstLane,
  writeBlock,
} from '../timeline/extend.js';
import type { BlockList } from './block-output.js';
import { pointsCore } from './core.js';
import { PointBatchByte as Byte, PointBatchSize } from './generated.js';

export type PointStack = Handle<'Stack.PointBlock'>;

/** Views of the batch's positions, kept so that a frame allocates none. They empty when memory grows. */
let views: { all: Float32Array; blocks: Float32Array[] } | undefined;

function renewViews({ f32, scratch }: Heap): NonNullable<typeof views> {
  const span = (slot: number, count: number) => {
    const start = ((scratch + Byte.Positions) >> 2) + 3 * BLOCK_LANES * slot;
    return f32.subarray(start, start + 3 * BLOCK_LANES * count);
  };
  const blocks = Array.from({ length: PointBatchSize.Blocks }, (_, slot) => span(slot, 1));
  return (views = { all: span(0, PointBatchSize.Blocks), blocks });
}

const viewsOf = (memory: Heap) => (views?.all.length ? views : renewViews(memory));

export class PointWriter {
  /** What this frame has written: `count` points, from `first` up to `end`. */
  private count = 0;
  private first = 0;
  private end = 0;
  private readonly box = new Float64Array(6);

  constructor(public layout: Layout) {}

  begin(now: number): void {
    const { f32, f64, scratch } = heap();
    f64[(scratch + Byte.Now) >> 3] = now;
    for (let axis = 0; axis < 3; axis++) {
      f32[((scratch + Byte.Least) >> 2) + axis] = Infinity;
      f32[((scratch + Byte.Most) >> 2) + axis] = -Infinity;
    }
    this.count = this.end = 0;
    this.first = this.layout.array.length;
  }

  write({ indexes, handles }: BlockList<PointStack>): void {
    const { evaluatePointBatch } = pointsCore();
    for (let next = 0; next < indexes.length; next += PointBatchSize.Blocks) {
      const size = Math.min(indexes.length - next, PointBatchSize.Blocks);
      const { f64, scratch } = heap();
      const slots = (scratch + Byte.Blocks) >> 3;
      for (let slot = 0; slot < PointBatchSize.Handles; slot++)
        f64[slots + slot] = handles[Math.min(next + slot, handles.length - 1)];
      evaluatePointBatch(scratch, size);
      if (!this.copyAtOnce(indexes, next, size)) this.copyEach(indexes, next, size);
    }
  }

  /** Tells the owner, and returns whether anything was written. */
  finish(owner: BoundsOwner): boolean {
    if (!this.count) return false;
    const { box } = this;
    const { f32, scratch } = heap();
    for (let axis = 0; axis < 3; axis++) {
      box[axis] = f32[((scratch + Byte.Least) >> 2) + axis];
      box[3 + axis] = f32[((scratch + Byte.Most) >> 2) + axis];
    }
    owner.written(this.first, this.end);
    owner.moved(box, this.count);
    return true;
  }

  /** False unless the batch is full of new points that lie side by side in the array. */
  private copyAtOnce(indexes: readonly number[], next: number, size: number): boolean {
    const { array, stride, offset } = this.layout;
    const first = indexes[next] * BLOCK_LANES;
    const count = PointBatchSize.Blocks * BLOCK_LANES;
    const adjacent = size === PointBatchSize.Blocks && indexes[next + size - 1] === indexes[next] + size - 1;
    if (!adjacent || stride !== 3 || offset + 3 * (first + count) > array.length) return false;
    const memory = heap();
    const written = (memory.scratch + Byte.Written) >> 2;
    for (let word = 0; word < 2 * size; word++) if (memory.i32[written + word] !== -1) return false;
    array.set(viewsOf(memory).all, offset + 3 * first);
    this.note(first, first + count, count);
    return true;
  }

  private copyEach(indexes: readonly number[], next: number, size: number): void {
    const memory = heap();
    const { blocks } = viewsOf(memory);
    const written = (memory.scratch + Byte.Written) >> 2;
    for (let slot = 0; slot < size; slot++) {
      const low = memory.i32[written + 2 * slot];
      const high = memory.i32[written + 2 * slot + 1];
      if (!(low | high)) continue;
      const block = indexes[next + slot];
      writeBlock(this.layout, blocks[slot], block, low, high);
      const base = block * BLOCK_LANES;
      this.note(base + firstLane(low, high), base + endLane(low, high), countBits(low) + countBits(high));
    }
  }

  private note(first: number, end: number, count: number): void {
    this.count += count;
    this.first = Math.min(this.first, first);
    this.end = Math.max(this.end, end);
  }
}

function countBits(word: number): number {
  if (word === -1) return 32;
  let count = 0;
  for (; word; word >>>= 1) count += word & 1;
  return count;
}
