// A Float32Array of matrices, as blocks in the core.
import { NO_ADDRESS, allocated, heap } from '../runtime/memory.js';
import {
  BLOCK_LANES,
  type InstanceMatrices,
  type Offload,
  type Places,
  type Scheduler,
  type Track,
  writeLanes,
} from '../timeline/extend.js';
import { type BlockList, BlockOutput } from './block-output.js';
import { poseCore } from './core.js';
import { GivenMatricesByte, PoseBlock } from './generated.js';
import { BLOCK_FLOATS, type MatrixStack, MatrixWriter } from './matrix-writer.js';

/** By array, and by the array's owner, who may replace it. */
const outputs = /* @__PURE__ */ new WeakMap<Float32Array | InstanceMatrices, MatrixOutput>();
/**
 * The poses last written, by block. A matrix cannot tell its orientation at scale 0, or which axis a mirror
 * flipped; keeping the poses here rather than in the core leaves wasm memory free when nothing plays.
 */
const remembered = /* @__PURE__ */ new WeakMap<Float32Array, Map<number, Float32Array>>();
/** The owners of arrays that are played on directly. */
export const arrayOwners = /* @__PURE__ */ new WeakMap<Float32Array, InstanceMatrices>();

class MatrixOutput extends BlockOutput<MatrixStack> {
  readonly matrices: MatrixWriter;
  private readonly memory: Map<number, Float32Array>;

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

  write(): boolean {
    const moved = this.followArray();
    this.readBases();
    const { offload } = this;
    if (offload?.takes()) return offload.flush() || moved;
    offload?.flush();
    this.matrices.begin(this.scheduler.now);
    this.writeTracks();
    return this.matrices.end() || moved;
  }

  release(): void {
    if (outputs.get(this.array) === this) outputs.delete(this.array);
    if (this.matrices.owner) outputs.delete(this.matrices.owner);
  }

  protected override get offload(): Offload | undefined {
    return this.matrices.owner?.offload;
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

  protected writeBlocks(list: BlockList<MatrixStack>): void {
    this.matrices.write(list);
  }

  protected open(index: number): MatrixStack {
    const poses = this.memory.get(index);
    const { f32, scratch } = heap();
    if (poses) f32.set(poses, scratch >> 2);
    // An owner may bring a longer array, and so more instances for the last block.
    const left = this.matrices.owner ? BLOCK_LANES : this.array.length / 16 - index * BLOCK_LANES;
    const count = Math.min(left, BLOCK_LANES);
    const handle = this.scheduler.handles.own(poseCore().newMatrixBlock(count, poses ? scratch : NO_ADDRESS));
    this.memory.delete(index);
    return handle;
  }

  protected override close(index: number, handle: MatrixStack): void {
    const { scratch } = heap();
    poseCore().copyRestPoses(handle, scratch);
    this.memory.set(index, heap().f32.slice(scratch >> 2, (scratch >> 2) + PoseBlock.Floats));
  }

  protected adoptBase(index: number, handle: MatrixStack): void {
    const { array } = this;
    const { f32, scratch } = heap();
    const given = (scratch + GivenMatricesByte.Matrices) >> 2;
    const first = index * BLOCK_FLOATS;
    // One by one, since a subarray would be garbage in every frame.
    for (let at = 0; at < BLOCK_FLOATS; at++)
      f32[given + at] = first + at < array.length ? array[first + at] : 0;
    allocated(poseCore().adoptBaseMatrices(handle, scratch));
  }

  protected adopt(index: number, handle: MatrixStack, places: Places): void {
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

/** What is playing on an array. */
export function matrixOutputOf(array: Float32Array, owner?: InstanceMatrices): MatrixOutput | undefined {
  return (owner && outputs.get(owner)) ?? outputs.get(array);
}

export function attachToMatrices(track: Track, array: Float32Array, owner = arrayOwners.get(array)): void {
  const output = matrixOutputOf(array, owner) ?? new MatrixOutput(track.scheduler, array);
  track.join(output);
  if (owner) output.own(owner);
  output.add(track, owner);
}
