// A Float32Array of matrices, as blocks in the core. A block exists there only while some track touches it.
import type { Handle } from '../runtime/handles.js';
import { NO_ADDRESS, allocated, heap } from '../runtime/memory.js';
import {
  BLOCK_LANES,
  type InstanceMatrices,
  SoloOutput,
  type Places,
  type Scheduler,
  type Track,
  forEachBlock,
  writeLanes,
} from '../timeline/extend.js';
import { poseCore } from './core.js';
import { GivenMatricesByte, PoseBlock } from './generated.js';
import { BLOCK_FLOATS, type BlockList, MatrixWriter } from './matrix-writer.js';

const outputs = /* @__PURE__ */ new WeakMap<Float32Array, MatrixOutput>();
/**
 * The poses last written, by block. A matrix cannot tell its orientation at scale 0, or which axis a mirror
 * flipped; keeping the poses here rather than in the core leaves wasm memory free when nothing plays.
 */
const remembered = /* @__PURE__ */ new WeakMap<Float32Array, Map<number, Float32Array>>();

class MatrixOutput extends SoloOutput {
  readonly matrices: MatrixWriter;
  private readonly blocks = new Map<
    number,
    { readonly handle: Handle<'Stack.MatrixBlock'>; users: number }
  >();
  private readonly blocksByTrack = new Map<Track, BlockList>();
  private readonly memory: Map<number, Float32Array>;
  /** Blocks that have lost their last track. They are kept until the sweep, in case a chained play wants them. */
  private unused: number[] = [];
  private wroteAll = false;

  constructor(
    scheduler: Scheduler,
    private readonly array: Float32Array,
  ) {
    super(scheduler);
    this.matrices = new MatrixWriter(array);
    remembered.set(array, (this.memory = remembered.get(array) ?? new Map()));
    outputs.set(array, this);
  }

  add(track: Track): void {
    const list: BlockList = { indexes: [], handles: [] };
    this.blocksByTrack.set(track, list);
    forEachBlock(track.selection, (index, places) => {
      const block = this.blocks.get(index) ?? this.open(index);
      block.users++;
      list.indexes.push(index);
      list.handles.push(block.handle);
      this.adopt(index, block.handle, places);
      track.addLayer(block.handle, places);
    });
  }

  write(): boolean {
    this.matrices.begin(this.scheduler.now);
    this.wroteAll = false;
    (this.chosen ?? this.awake).forEach(this.writeTrack, this);
    return this.matrices.end();
  }

  stacksOf(track: Track): readonly Handle<'Stack.MatrixBlock'>[] {
    return this.blocksByTrack.get(track)?.handles ?? [];
  }

  override settle(ended: readonly Track[]): void {
    super.settle(ended);
    for (const track of ended) {
      for (const index of this.blocksByTrack.get(track)?.indexes ?? []) {
        const block = this.blocks.get(index);
        if (block && !--block.users) this.unused.push(index);
      }
      this.blocksByTrack.delete(track);
    }
  }

  release(): void {
    outputs.delete(this.array);
  }

  /** A block that two tracks share is drawn once: the second time, nothing in it has changed. */
  private writeTrack(track: Track): void {
    const list = this.blocksByTrack.get(track);
    if (!list || this.wroteAll) return;
    this.matrices.write(list);
    this.wroteAll = list.indexes.length === this.blocks.size;
  }

  private open(index: number): { handle: Handle<'Stack.MatrixBlock'>; users: number } {
    const poses = this.memory.get(index);
    const { f32, scratch } = heap();
    if (poses) f32.set(poses, scratch >> 2);
    const count = Math.min(this.array.length / 16 - index * BLOCK_LANES, BLOCK_LANES);
    const block = {
      handle: this.scheduler.handles.own(poseCore().newMatrixBlock(count, poses ? scratch : NO_ADDRESS)),
      users: 0,
    };
    this.blocks.set(index, block);
    this.memory.delete(index);
    return block;
  }

  override sweep(): void {
    for (const index of this.unused) {
      const block = this.blocks.get(index);
      if (!block || block.users) continue;
      const { scratch } = heap();
      poseCore().copyRestPoses(block.handle, scratch);
      this.memory.set(index, heap().f32.slice(scratch >> 2, (scratch >> 2) + PoseBlock.Floats));
      this.scheduler.handles.release(block.handle);
      this.blocks.delete(index);
    }
    this.unused = [];
  }

  /** Takes in what others have changed in the lanes that have a place. */
  private adopt(index: number, handle: Handle<'Stack.MatrixBlock'>, places: Places): void {
    const { f32, i32, scratch } = heap();
    writeLanes(i32, (scratch + GivenMatricesByte.Lanes) >> 2, places);
    f32.set(
      this.array.subarray(index * BLOCK_FLOATS, (index + 1) * BLOCK_FLOATS),
      (scratch + GivenMatricesByte.Matrices) >> 2,
    );
    const outcome = poseCore().adoptMatrices(handle, scratch);
    allocated(outcome >= 0);
    if (!outcome) return;
    const instance = index * BLOCK_LANES + outcome - 1;
    const matrix = this.array.subarray(instance * 16, instance * 16 + 16).join(' ');
    throw new RangeError(
      `play: matrix ${instance} must be finite, with a last row of 0 0 0 1 (start from the identity), but is ${matrix}`,
    );
  }
}

export function attachToMatrices(track: Track, array: Float32Array, owner?: InstanceMatrices): void {
  const output = outputs.get(array) ?? new MatrixOutput(track.scheduler, array);
  track.join(output);
  output.matrices.owner = owner ?? output.matrices.owner;
  output.add(track);
}
