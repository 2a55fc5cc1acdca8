// From the frame's time to each step's progress, as cpp/timing/phase.hpp has it, but in floats and integers.
import { NodeTiming } from '../generated.js';
import type { PlanLayer, PlanNode } from '../plan.js';
import { curveAt } from './curves.js';
import type { Source } from './source.js';

const PHASES = `
// It stands for an infinite time.
const float FAR = 1e30;
// A time is taken this much later where it meets a start or an end, lest rounding leave it just short.
const float SLACK = 1.0 + 3e-7;

struct Span { float duration, period, total, repeat; };
struct Phase { float share; bool backward; };

float since(float time, float start) {
  return time < start && time * SLACK >= start ? 0.0 : time - start;
}

Phase phaseIn(Span span, bool yoyo, float elapsed, bool odd, bool ended) {
  bool backward = yoyo && (ended ? mod(span.repeat, 2.0) == 1.0 : odd);
  float share = ended ? 1.0 : shareOf(elapsed, span.duration);
  return Phase(backward ? 1.0 - share : share, backward);
}

Phase phaseAt(Span span, bool yoyo, float time) {
  float run = span.period > 0.0 ? clamp(floor(time * SLACK / span.period), 0.0, span.repeat) : 0.0;
  return phaseIn(span, yoyo, time - run * span.period, mod(run, 2.0) == 1.0, time * SLACK >= span.total);
}

// A cycle is two runs, in 32 bits. The float time need only tell which run it is.
Phase phaseInCycle(Span span, bool yoyo, float time, uint cycle) {
  float part = float(cycle << 1) / 4294967296.0;
  float run = roundEven(time / span.period - part), elapsed = part * span.period;
  bool ended = time >= FAR / 1e6 || run > span.repeat || (run == span.repeat && elapsed >= span.duration);
  return phaseIn(span, yoyo, elapsed, cycle >= 0x80000000u, ended);
}

// Integers wrap round, which drops the whole cycles.
uint stretchedCycle(uvec4 entry, uint wholeRate, float restOfRate, float rate) {
  uint whole = entry.z * wholeRate + uint(int(float(int(entry.z)) * restOfRate));
  return whole + (uint(fract(uintBitsToFloat(entry.w) * rate) * 2147483648.0) << 1);
}

// An ease may creep up to 1, and keys may jump there, so the end is kept out of reach until the run is over.
float shortOfEnd(float progress, Phase phase) {
  return phase.share + EDGE < 1.0 && progress <= 1.0 ? min(progress, 1.0 - 2.0 * EDGE) : progress;
}

float childTime(float time, Phase phase, float progress, float natural) {
  if (time < 0.0 || (phase.backward && phase.share <= 0.0)) return -FAR;
  return progress >= 1.0 ? FAR : max(progress, 0.0) * natural;
}`;

/** The time of a node at the top of a spread. Whole milliseconds are added as integers, which is exact. */
function spreadTime(source: Source, { leadAt, rateAt }: PlanLayer, node: PlanNode, entry: string): string {
  const time =
    leadAt < 0
      ? `float(int(${entry}.x)) + uintBitsToFloat(${entry}.y)`
      : `float(int(${entry}.x + ${source.bits(leadAt)})) + (uintBitsToFloat(${entry}.y) + ${source.floats(leadAt + 1)})`;
  return rateAt < 0 ? time : `since((${time}) * ${source.floats(rateAt)}, ${source.constant(node.start)})`;
}

function cycleOf(
  source: Source,
  { rateAt }: PlanLayer,
  { cycleAt, period }: PlanNode,
  entry: string,
): string {
  if (rateAt < 0) return `${source.bits(cycleAt)} + ${entry}.z`;
  const rate = `${source.floats(rateAt)} * ${source.constant(0.5 / period)}`;
  return `${source.bits(cycleAt)} + stretchedCycle(${entry}, ${source.bits(cycleAt + 1)}, ${source.floats(cycleAt + 2)}, ${rate})`;
}

/** Where a node finds its time: in its `entry` of the frame, or in the variable that its group has set. */
export interface TimeSource {
  readonly entry: string;
  readonly outer: string;
}

/** Sets `time` and `phase`, and returns the eased phase. */
function writePhase(source: Source, layer: PlanLayer, node: PlanNode, { entry, outer }: TimeSource): string {
  source.define(PHASES);
  const time =
    node.timing === NodeTiming.Nested
      ? `since(${outer}, ${source.constant(node.start)})`
      : spreadTime(source, layer, node, entry);
  const span = `Span(${source.list(node.duration, node.period, node.total, node.repeat)}), ${node.yoyo}, time`;
  const phase =
    node.timing === NodeTiming.Cycles
      ? `phaseInCycle(${span}, ${cycleOf(source, layer, node, entry)})`
      : `phaseAt(${span})`;
  source.add(`time = ${time};`, `Phase phase = ${phase};`);
  return node.ease ? `${curveAt(source, node.ease)}(phase.share)` : 'phase.share';
}

/** Declares `inner`, the time of a group's children. */
export function writeChildTime(
  source: Source,
  layer: PlanLayer,
  group: PlanNode,
  from: TimeSource,
  inner: string,
): void {
  if (group.timing === NodeTiming.Shared) return;
  const eased = writePhase(source, layer, group, from);
  const progress = group.ease ? `shortOfEnd(${eased}, phase)` : eased;
  source.add(`float ${inner} = childTime(time, phase, ${progress}, ${source.constant(group.natural)});`);
}

/** Sets a step's `progress`, and its `time`, which is negative while it waits. */
export function writeProgress(source: Source, layer: PlanLayer, step: PlanNode, from: TimeSource): void {
  if (step.timing === NodeTiming.Shared)
    return source.add(`time = -float(${from.entry}.y);`, `progress = uintBitsToFloat(${from.entry}.x);`);
  const eased = writePhase(source, layer, step, from);
  const progress = `(time < 0.0 ? 0.0 : ${step.keysAt ? `shortOfEnd(${eased}, phase)` : eased})`;
  source.add(`progress = ${step.pinned ? '1.0' : step.inverted ? `1.0 - ${progress}` : progress};`);
}
