// The positions of points. The core keeps nothing else of their poses.
import { allocated, heap } from '../runtime/memory.js';
import {
  BLOCK_LANES,
  type BoundsOwner,
  type InstanceField,
  type Operation,
  type Places,
  type Scheduler,
  type Track,
  copyInstance,
  readBlock,
  readBlockInto,
  warnOfSharedFloats,
  writeLanes,
} from '../timeline/extend.js';
import { type BlockList, BlockOutput } from './block-output.js';
import { pointsCore } from './core.js';
import { Channel, GivenPointsByte } from './generated.js';
import { type PointStack, PointWriter } from './point-writer.js';

export type Positions = InstanceField & BoundsOwner;

const outputs = /* @__PURE__ */ new WeakMap<Positions, PointOutput>();
const outputsOf = (owner: Positions) => [outputs.get(owner)];

class PointOutput extends BlockOutput<PointStack> {
  private readonly points: PointWriter;

  constructor(
    scheduler: Scheduler,
    private readonly owner: Positions,
  ) {
    super(scheduler);
    this.points = new PointWriter(owner.layout);
    outputs.set(owner, this);
  }

  write(): boolean {
    const moved = this.followLayout();
    this.readBases();
    this.points.begin(this.scheduler.now);
    this.writeTracks();
    return this.points.finish(this.owner) || moved;
  }

  release(): void {
    outputs.delete(this.owner);
  }

  /** If the owner has replaced the array, goes on in the new one, where it must also put the points that are at rest. */
  followLayout(): boolean {
    const { owner, points } = this;
    const old = points.layout;
    const layout = (points.layout = owner.layout);
    if (layout === old) return false;
    for (const { selection } of this.blocksByTrack.keys()) {
      for (let place = 0; place < selection.size; place++)
        copyInstance(old, layout, 3, selection.indexAt(place));
    }
    owner.written(0, layout.array.length);
    return true;
  }

  protected open(): PointStack {
    return this.scheduler.handles.own(pointsCore().newPointBlock());
  }

  protected adopt(index: number, handle: PointStack, places: Places): void {
    const given = readBlock(this.points.layout, 3, index);
    const { f32, i32, scratch } = heap();
    writeLanes(i32, (scratch + GivenPointsByte.Lanes) >> 2, places);
    f32.set(given, (scratch + GivenPointsByte.Positions) >> 2);
    const outcome = pointsCore().adoptPoints(handle, scratch);
    allocated(outcome >= 0);
    if (!outcome) return;
    const lane = outcome - 1;
    const point = given.subarray(3 * lane, 3 * lane + 3).join(' ');
    throw new RangeError(`play: point ${index * BLOCK_LANES + lane} must be finite, but is ${point}`);
  }

  protected adoptBase(index: number, handle: PointStack): void {
    const { f32, scratch } = heap();
    readBlockInto(this.points.layout, 3, index, f32, (scratch + GivenPointsByte.Positions) >> 2);
    allocated(pointsCore().adoptBasePoints(handle, scratch));
  }

  protected writeBlocks(list: BlockList<PointStack>): void {
    this.points.write(list);
  }
}

export function attachToPoints(track: Track, operations: readonly Operation[], owner: Positions): void {
  for (const { name, changes = 0, reads = 0 } of operations) {
    if (changes & Channel.Position && !(reads & ~Channel.Position)) continue;
    throw new TypeError(
      `${name} cannot play on points(cloud) in this form, since a point has a position but no orientation or ` +
        'scale; use orbit, scale with a pivot or translate in the parent’s space, or else instances(mesh)',
    );
  }
  const output = outputs.get(owner) ?? new PointOutput(track.scheduler, owner);
  track.join(output);
  output.followLayout();
  output.add(track);
  warnOfSharedFloats(track, { ...owner.layout, width: 3 }, owner, outputsOf);
}
