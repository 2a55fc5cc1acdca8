// Has the core evaluate blocks of matrices, a few at a time, and copies them into the user's array.
import type { Handle } from '../runtime/handles.js';
import { type Heap, heap } from '../runtime/memory.js';
import { BLOCK_LANES, type InstanceMatrices } from '../timeline/extend.js';
import type { BlockList } from './block-output.js';
import { poseCore } from './core.js';
import { MatrixBatchByte as Byte, MatrixBatchSize } from './generated.js';

export type MatrixStack = Handle<'Stack.MatrixBlock'>;

/** The floats of a block's matrices. */
export const BLOCK_FLOATS = 16 * BLOCK_LANES;

/** Views of the batch's matrices, all together and block by block, kept so that a frame allocates none. */
let views: { heap: Heap; all: Float32Array; blocks: Float32Array[] } | undefined;

function viewsOf(memory: Heap): NonNullable<typeof views> {
  const first = (memory.scratch + Byte.Matrices) >> 2;
  const all = memory.f32.subarray(first, first + MatrixBatchSize.Blocks * BLOCK_FLOATS);
  const blocks = Array.from({ length: MatrixBatchSize.Blocks }, (_, slot) =>
    all.subarray(slot * BLOCK_FLOATS, (slot + 1) * BLOCK_FLOATS),
  );
  return (views = { heap: memory, all, blocks });
}

export class MatrixWriter {
  owner?: InstanceMatrices;
  /** What this frame has written: `count` instances, from `first` up to `last`. */
  private count = 0;
  private first = 0;
  private last = 0;
  private readonly box = new Float64Array(6);

  constructor(public array: Float32Array) {}

  begin(now: number): void {
    const radius = this.owner ? this.owner.radius : -1;
    const { f32, f64, scratch } = heap();
    f64[(scratch + Byte.Now) >> 3] = now;
    f64[(scratch + Byte.Radius) >> 3] = radius;
    f32.fill(Infinity, (scratch + Byte.BoundsLeast) >> 2, (scratch + Byte.BoundsMost) >> 2);
    f32.fill(-Infinity, (scratch + Byte.BoundsMost) >> 2, (scratch + Byte.BasisIds) >> 2);
    f32.fill(0, (scratch + Byte.BasisIds) >> 2, (scratch + Byte.Matrices) >> 2);
    this.count = this.last = 0;
    this.first = this.array.length;
  }

  write({ indexes, handles }: BlockList<MatrixStack>): void {
    const { evaluateMatrixBatch } = poseCore();
    const { scratch } = heap();
    const written = (scratch + Byte.Written) >> 2;
    for (let next = 0; next < indexes.length; next += MatrixBatchSize.Blocks) {
      const size = Math.min(indexes.length - next, MatrixBatchSize.Blocks);
      const { f64 } = heap();
      for (let slot = 0; slot < MatrixBatchSize.Handles; slot++)
        f64[((scratch + Byte.Blocks) >> 3) + slot] = handles[Math.min(next + slot, handles.length - 1)];
      evaluateMatrixBatch(scratch, size);
      // Views are taken after the call, in case it has grown the memory.
      const memory = heap();
      const { i32 } = memory;
      const { all, blocks } = views?.heap === memory ? views : viewsOf(memory);
      let full = -1;
      for (let word = 0; word < 2 * MatrixBatchSize.Blocks; word++) full &= i32[written + word];
      if (
        full === -1 &&
        indexes[next + MatrixBatchSize.Blocks - 1] === indexes[next] + MatrixBatchSize.Blocks - 1
      ) {
        this.copy(all, indexes[next] * BLOCK_LANES);
        continue;
      }
      for (let slot = 0; slot < size; slot++) {
        const low = i32[written + 2 * slot];
        const high = i32[written + 2 * slot + 1];
        if ((low & high) === -1) this.copy(blocks[slot], indexes[next + slot] * BLOCK_LANES);
        else if (low | high)
          this.copyLanes(blocks[slot], indexes[next + slot] * BLOCK_LANES, written + 2 * slot);
      }
    }
  }

  /** Tells the owner, and returns whether anything was written. */
  end(): boolean {
    const { owner, count, box } = this;
    if (owner && count) {
      const { f32, scratch } = heap();
      for (let side = 0, at = (scratch + Byte.BoundsLeast) >> 2; side < 6; side++, at += 4) {
        box[side] = f32[at];
        for (let lane = 1; lane < 4; lane++)
          box[side] = side < 3 ? Math.min(box[side], f32[at + lane]) : Math.max(box[side], f32[at + lane]);
        // An infinite box would have no centre.
        box[side] = Math.min(Math.max(box[side], -1e39), 1e39);
      }
      owner.written(this.first, this.last + 1);
      owner.moved(box, count);
    }
    return count > 0;
  }

  private copy(matrices: Float32Array, first: number): void {
    // The array may have been replaced by a shorter one since the play began.
    const room = this.array.length - first * 16;
    if (room > 0) this.array.set(room < matrices.length ? matrices.subarray(0, room) : matrices, first * 16);
    this.note(first, matrices.length >> 4);
  }

  /** `mask` is the place in wasm memory, in words, of the lanes to copy. */
  private copyLanes(matrices: Float32Array, first: number, mask: number): void {
    const { array } = this;
    const { i32 } = heap();
    for (let lane = 0; lane < BLOCK_LANES; lane++) {
      if (!((i32[mask + (lane >> 5)] >> lane) & 1)) continue;
      for (let entry = lane * 16; entry < lane * 16 + 16; entry++)
        array[first * 16 + entry] = matrices[entry];
      this.note(first + lane, 1);
    }
  }

  private note(first: number, count: number): void {
    this.count += count;
    this.first = Math.min(this.first, first);
    this.last = Math.max(this.last, first + count - 1);
  }
}
