// Reads what a shader must do for one block. See cpp/gpu/plan.hpp, which explains the fields.
import type { Handle } from '../runtime/handles.js';
import { type Address, NO_ADDRESS, allocated, heap, offsetBy, withBytes } from '../runtime/memory.js';
import { BLOCK_LANES } from '../timeline/extend.js';
import { gpuCore } from './core.js';
import {
  type BlockKind,
  LayerByte,
  type NodeTiming,
  type Obstacle,
  PlanByte,
  PlanNodeByte,
  PlanSize,
  SpanField,
} from './generated.js';

/** The words of an entry of the frame, and of a texel. */
export const VECTOR_WORDS = 4;

const byteAt = (address: number) => heap().u8[address];
const intAt = (address: number) => heap().i32[address >> 2];
export const doubleAt = (address: number, index = 0) => heap().f64[(address >> 3) + index];

/** The column that a param names, if it is not one number for all instances. */
export function columnAt(params: number, index: number): number | undefined {
  return Number.isNaN(doubleAt(params, index)) ? intAt(params + 8 * index) : undefined;
}

function readNode(at: number) {
  const span = (field: SpanField) => doubleAt(at + PlanNodeByte.Span, field);
  return {
    timing: byteAt(at + PlanNodeByte.Timing) as NodeTiming,
    group: !!byteAt(at + PlanNodeByte.Group),
    yoyo: !!byteAt(at + PlanNodeByte.Yoyo),
    absolute: !!byteAt(at + PlanNodeByte.Absolute),
    inverted: !!byteAt(at + PlanNodeByte.Inverted),
    pinned: !!byteAt(at + PlanNodeByte.Pinned),
    changes: byteAt(at + PlanNodeByte.Changes),
    reads: byteAt(at + PlanNodeByte.Reads),
    deferred: byteAt(at + PlanNodeByte.Deferred),
    keysAt: byteAt(at + PlanNodeByte.KeysAt),
    kernel: intAt(at + PlanNodeByte.Kernel),
    end: intAt(at + PlanNodeByte.End),
    paramCount: intAt(at + PlanNodeByte.ParamCount),
    cycleAt: intAt(at + PlanNodeByte.CycleAt),
    anchorAt: intAt(at + PlanNodeByte.AnchorAt),
    /** These two are addresses, which last as long as the layer. */
    params: intAt(at + PlanNodeByte.Params),
    ease: intAt(at + PlanNodeByte.Ease),
    start: span(SpanField.Start),
    duration: span(SpanField.Duration),
    period: span(SpanField.Period),
    total: span(SpanField.Total),
    repeat: span(SpanField.Repeat),
    natural: span(SpanField.Natural),
  };
}

function readLayer(at: number) {
  return {
    trackId: doubleAt(at + LayerByte.TrackId),
    decay: doubleAt(at + LayerByte.Decay),
    beat: doubleAt(at + LayerByte.Beat),
    overdamped: !!byteAt(at + LayerByte.Overdamped),
    bends: !!byteAt(at + LayerByte.Bends),
    changes: byteAt(at + LayerByte.Changes),
    reads: byteAt(at + LayerByte.Reads),
    muted: byteAt(at + LayerByte.Muted),
    ceded: byteAt(at + LayerByte.Ceded),
    firstNode: intAt(at + LayerByte.FirstNode),
    endNode: intAt(at + LayerByte.EndNode),
    leadAt: intAt(at + LayerByte.LeadAt),
    rateAt: intAt(at + LayerByte.RateAt),
    columnsAt: intAt(at + LayerByte.ColumnsAt),
    offsetsAt: intAt(at + LayerByte.OffsetsAt),
    effectAt: intAt(at + LayerByte.EffectAt),
  };
}

export type PlanNode = ReturnType<typeof readNode>;
export type PlanLayer = ReturnType<typeof readLayer>;

export interface BlockPlan {
  readonly sheared: boolean;
  readonly anchored: boolean;
  readonly wordCount: number;
  readonly layers: readonly PlanLayer[];
  readonly nodes: readonly PlanNode[];
}

/** Has the core plan a block in the scratch memory, where the functions below find it until the next call. */
export function planBlock(stack: Handle<'Stack'>, kind: BlockKind, now: number): void {
  gpuCore().planBlock(stack, kind, now, heap().scratch, NO_ADDRESS);
}

export const plannedObstacle = () => byteAt(heap().scratch + PlanByte.Obstacle) as Obstacle;
export const plannedLanes = () => intAt(heap().scratch + PlanByte.LaneCount);

/** Blocks that have an obstacle get its negative. */
export function plannedSignature(): number {
  return -plannedObstacle() || doubleAt(heap().scratch + PlanByte.Signature);
}

export function readPlan(): BlockPlan {
  const { scratch } = heap();
  const list = <T>(count: PlanByte, first: PlanByte, size: number, read: (at: number) => T) =>
    Array.from({ length: intAt(scratch + count) }, (_, index) => read(scratch + first + index * size));
  return {
    sheared: !!byteAt(scratch + PlanByte.Sheared),
    anchored: !!byteAt(scratch + PlanByte.Anchored),
    wordCount: intAt(scratch + PlanByte.WordCount),
    layers: list(PlanByte.LayerCount, PlanByte.Layers, LayerByte.Sizeof, readLayer),
    nodes: list(PlanByte.NodeCount, PlanByte.Nodes, PlanNodeByte.Sizeof, readNode),
  };
}

/** Copies the entries of the layers, and straight after them those of the nodes. True if any has changed. */
export function readFrame(frame: Int32Array): boolean {
  const { i32, scratch } = heap();
  const first = (scratch + PlanByte.Frame) >> 2;
  const layerWords = VECTOR_WORDS * intAt(scratch + PlanByte.LayerCount);
  let changed = false;
  for (let word = 0; word < frame.length; word++) {
    const own = i32[first + (word < layerWords ? word : word - layerWords + VECTOR_WORDS * PlanSize.Layers)];
    changed ||= frame[word] !== own;
    frame[word] = own;
  }
  return changed;
}

/** Lends `use` the words of all the instances of these blocks, which have the same signature. */
export function packBlocks(
  stacks: readonly Handle<'Stack'>[],
  kind: BlockKind,
  now: number,
  wordCount: number,
  use: (words: Uint32Array) => void,
): void {
  const blockBytes = 4 * wordCount * BLOCK_LANES;
  withBytes(PlanByte.Sizeof + stacks.length * blockBytes, (plan: Address) => {
    const words = offsetBy(plan, PlanByte.Sizeof);
    stacks.forEach((stack, index) =>
      allocated(gpuCore().planBlock(stack, kind, now, plan, offsetBy(words, index * blockBytes))),
    );
    use(new Uint32Array(heap().u8.buffer, words, (stacks.length * blockBytes) / 4));
  });
}
