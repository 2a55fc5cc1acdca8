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

/** By array, and by the array's owner, who may replace it. */
const outputs = /* @__PURE__ */ new WeakMap<Float32Array | InstanceMatrices, MatrixOutput>();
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
    private array: Float32Array,
  ) {
    super(scheduler);
    this.matrices = new MatrixWriter(array);
    remembered.set(array, (this.memory = remembered.get(array) ?? new Map()));
    outputs.set(array, this);
  }

  /** `owner` has the array now, or had it when this output was last written. */
  own(owner: InstanceMatrices): void {
    if (this.matrices.owner) outputs.delete(this.matrices.owner);
    outputs.set((this.matrices.owner = owner), this);
    this.followArray();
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
    const moved = this.followArray();
    this.matrices.begin(this.scheduler.now);
    this.wroteAll = false;
    (this.chosen ?? this.awake).forEach(this.writeTrack, this);
    return this.matrices.end() || moved;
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
    if (outputs.get(this.array) === this) outputs.delete(this.array);
    if (this.matrices.owner) outputs.delete(this.matrices.owner);
  }

  /** If the owner has replaced the array, goes on in the new one, where it must also put the instances that are at rest. */
  private followArray(): boolean {
    const { array: old, matrices } = this;
    const { owner } = matrices;
    if (!owner || owner.array === old) return false;
    const array = (this.array = matrices.array = owner.array);
    outputs.delete(old);
    remembered.delete(old);
    if (!outputs.has(array)) outputs.set(array, this);
    remembered.set(array, this.memory);
    const length = Math.min(old.length, array.length);
    for (const { selection } of this.blocksByTrack.keys()) {
      for (let place = 0; place < selection.size; place++) {
        const at = 16 * selection.indexAt(place);
        if (at < length) array.set(old.subarray(at, at + 16), at);
      }
    }
    owner.written(0, array.length / 16);
    return true;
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
    // An owner may bring a longer array, and so more instances for the last block.
    const left = this.matrices.owner ? BLOCK_LANES : this.array.length / 16 - index * BLOCK_LANES;
    const count = Math.min(left, BLOCK_LANES);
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
  const output =
    (owner && outputs.get(owner)) ?? outputs.get(array) ?? new MatrixOutput(track.scheduler, array);
  track.join(output);
  if (owner) output.own(owner);
  output.add(track);
}
