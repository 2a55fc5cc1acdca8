// A colour or a number for each of many instances. Each block of them is an output of its own.
import type { Handle } from '../runtime/handles.js';
import { allocated, heap } from '../runtime/memory.js';
import {
  BLOCK_LANES,
  type InstanceField,
  type Places,
  type Scheduler,
  Tier,
  type Track,
  copyInstance,
  endLane,
  firstLane,
  forEachBlock,
  hasLane,
  readBlock,
  readBlockInto,
  warnOfSharedFloats,
  writeBlock,
} from '../timeline/extend.js';
import { valueCore } from './core.js';
import { Kind, SlotByte } from './generated.js';
import { type FollowUp, queueFollowUp } from './hosts.js';
import { ValueOutput, outputAt, outputsIn } from './value-output.js';

type BlockKind = Kind.ColorBlock | Kind.NumberBlock;

const widthOf = (kind: BlockKind) => (kind === Kind.ColorBlock ? 3 : 1);

/** Views of the block in the slot, by width, kept so that a frame allocates none. They empty when memory grows. */
const computed: (Float32Array | undefined)[] = [];

/** Tells a field of neighbouring blocks' writes together, since flagging an upload costs as much as computing a block. */
class Writes implements FollowUp {
  readonly host = {};
  queued = false;
  private first = 0;
  private end = 0;

  constructor(private readonly field: InstanceField) {}

  note(first: number, end: number): void {
    if (first !== this.end) this.tell();
    if (this.first === this.end) this.first = first;
    this.end = end;
  }

  action(): void {
    this.field.offload?.flush();
    this.tell();
  }

  private tell(): void {
    const { first, end } = this;
    this.first = end;
    if (first < end) this.field.written(first, end);
  }
}

const writesByField = /* @__PURE__ */ new WeakMap<InstanceField, Writes>();

export class ValueBlockOutput extends ValueOutput<InstanceField, number> {
  private layout = this.holder.layout;
  /** The numbers that each instance has. */
  readonly width: number;
  private readonly writes: Writes;
  /** The set of lanes that it has ever written, as two words. */
  private lowLanes = 0;
  private highLanes = 0;
  /** A track that takes others' writes as its base has joined, so the field is read before each write. */
  private onBase = false;

  constructor(
    scheduler: Scheduler,
    field: InstanceField,
    block: number,
    kind: BlockKind,
    /** What `explain` calls it. */
    readonly name: string,
  ) {
    super(scheduler, field, block, kind);
    this.width = widthOf(kind);
    this.followUp = this.writes = writesByField.get(field) ?? new Writes(field);
    writesByField.set(field, this.writes);
  }

  /** As with matrices, what others have changed is taken in at each play. */
  read(track: Track): void {
    this.onBase ||= track.outside === 'base';
    this.followLayout();
    this.holder.offload?.touch([this.key]);
    this.adopt(readBlock(this.layout, this.width, this.key));
  }

  override stacksOf(_track?: Track, peek = false): readonly Handle<'Stack.Value'>[] {
    if (!peek) this.holder.offload?.touch([this.key]);
    return super.stacksOf();
  }

  override release(): void {
    this.holder.offload?.close(this.key);
    super.release();
  }

  write(): boolean {
    const { offload } = this.holder;
    if (offload) queueFollowUp(this.writes);
    return offload?.takes() || this.evaluate(this.writes);
  }

  /** Has the core write its part of the array, and notes that in `writes`. True if it has changed. */
  evaluate(writes?: Writes): boolean {
    const moved = this.followLayout();
    if (this.onBase) this.readBase();
    const address = this.compute();
    if (!address) return moved;
    const { f32, i32 } = heap();
    const { width, key } = this;
    let packed = computed[width];
    if (!packed?.length)
      packed = computed[width] = f32.subarray(address >> 2, (address >> 2) + width * BLOCK_LANES);
    const lanes = (address - SlotByte.Values + SlotByte.Written) >> 2;
    const low = i32[lanes];
    const high = i32[lanes + 1];
    this.lowLanes |= low;
    this.highLanes |= high;
    writeBlock(this.layout, packed, key, low, high);
    writes?.note(key * BLOCK_LANES + firstLane(low, high), key * BLOCK_LANES + endLane(low, high));
    return true;
  }

  private readBase(): void {
    const slot = this.slot();
    readBlockInto(this.layout, this.width, this.key, heap().f64, (slot + SlotByte.Values) >> 3);
    allocated(valueCore().adoptBaseValues(slot));
  }

  /** If the array has been replaced, goes on in the new one, where it must also put the values that are at rest. */
  private followLayout(): boolean {
    const old = this.layout;
    const layout = (this.layout = this.holder.layout);
    if (layout === old) return false;
    const base = this.key * BLOCK_LANES;
    for (let lane = 0; lane < BLOCK_LANES; lane++) {
      if (hasLane(this.lowLanes, this.highLanes, lane)) copyInstance(old, layout, this.width, base + lane);
    }
    this.holder.written(base, base + BLOCK_LANES);
    return true;
  }
}

export function attachToField(track: Track, field: InstanceField, kind: BlockKind, name: string): void {
  const attach = (block: number, places: Places) => {
    const output =
      outputAt<ValueBlockOutput>(field, block) ??
      new ValueBlockOutput(track.scheduler, field, block, kind, name);
    track.join(output);
    output.read(track);
    track.addLayer(output.stack, places);
  };
  forEachBlock(track.selection, attach, field.isUsed);
  warnOfSharedFloats(track, { ...field.layout, width: widthOf(kind) }, field, outputsIn);
}

/** Fields that hold the same numbers would write over each other, so a new play on one stops those on the others. */
export function stopFieldRivals({ outputs, play, selection }: Track): void {
  const rivals = new Set<Track>();
  for (const { holder, key } of outputs as readonly ValueBlockOutput[]) {
    for (const field of holder.overlaps ?? [])
      outputAt(field, key)?.tracks.forEach((track) => rivals.add(track));
  }
  for (const rival of rivals) {
    const yields = rival.play !== play && rival.tier === Tier.Base && !rival.play.persists;
    if (yields && rival.selection.overlaps(selection)) rival.play.stopTrack(rival);
  }
}
