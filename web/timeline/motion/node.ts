// A motion is an immutable tree of steps and groups. It is checked as it is built, as far as it can be without
// its targets and without applying `defaults`.
import { curveNodes } from '../../curves/ease.js';
import { MAX_DEPTH, MAX_NODES, finite, outOfRange } from '../../runtime/checks.js';
import { type SpreadOptions, isSpreadInTime } from '../instances/selection.js';
import { layOut } from './layout.js';
import type { Step } from './step.js';
import { type Defaults, NO_DEFAULTS, type Timing, stepDuration, totalOf } from './timing.js';

/** Few steps can still be too many to compile, if each lies deep in groups of its own. */
const MOST_NODES = 5 * MAX_NODES;

export interface Group {
  readonly children: readonly MotionNode[];
  /** Each child's delay counts from the end of the one before, and not from the group's start. */
  readonly sequential?: boolean;
  readonly defaults?: Defaults;
  /** For `from`: the steps inside play from their full effect to none. */
  readonly inverts?: boolean;
  /** For `on`: the target that its child drives, and how it spreads over that target's instances. */
  readonly target?: object;
  readonly spread?: SpreadOptions;
}

/** Bits for what a motion holds, at any depth. */
export const enum Holds {
  RelativeStep = 1,
  Goal = 2,
  /** A step that does not take `accumulate`. */
  NotAccumulable = 4,
  /** A step that keeps whatever holds it from being an overlay. */
  Grounded = 8,
  Endless = 16,
  On = 32,
  Label = 64,
  /** A duration so short that it may have been meant in seconds. */
  TinyDuration = 128,
  /** Something that is refused inside `from(…)`. */
  NotInvertible = 256,
  /** A `from(…)`, or a step that has a start of its own. */
  From = 512,
  /** A step with a timing option among its amounts, where it has no effect. */
  StrayTiming = 1024,
}

/** What it holds once it is inverted: goals then count as relative steps. */
export function invertedHolds(holds: number): number {
  if (!(holds & (Holds.Goal | Holds.RelativeStep))) return holds;
  return (holds & ~(Holds.Goal | Holds.Grounded)) | Holds.RelativeStep | Holds.NotAccumulable;
}

function holdsOf(step: Step): number {
  if (!step.type.family) return step.type.labels ? Holds.Label : 0;
  const traits = step.type.traits?.(step);
  return (
    (traits?.goal ? Holds.Goal : Holds.RelativeStep) |
    (traits?.accumulates ? 0 : Holds.NotAccumulable) |
    (traits?.grounded ? Holds.Grounded : 0) |
    (traits?.jumps || 'from' in step.options ? Holds.From : 0) |
    (traits?.jumps || traits?.oneWay || step.type.instant || step.type.timedByTarget
      ? Holds.NotInvertible
      : 0)
  );
}

const isTiny = (duration: number | undefined) => duration !== undefined && duration > 0 && duration < 5;

/** A step or a group, with its timing. The other fields sum up the tree beneath it, with shared parts expanded. */
export class MotionNode {
  holds = 0;
  /** Steps, empty groups and curve nodes. */
  size = 0;
  /** The steps that would take an ease from `defaults`. */
  uneased = 0;
  /** Steps and groups. */
  nodes = 1;
  depth = 0;
  /** The length of all its runs, unless that depends on a target or on `defaults`. */
  readonly total: number | undefined;
  /** Where the compiler keeps its work between plays. */
  compiled: object | undefined = undefined;

  constructor(
    readonly name: string,
    readonly timing: Timing,
    readonly step: Step | undefined,
    readonly group?: Group,
  ) {
    const duration = step ? this.sumUpStep(step) : this.sumUpGroup(group as Group);
    if (timing.curve) this.size += curveNodes(timing.curve) - 1;
    if (this.size > MAX_NODES) finite(this.size, `${name}: its steps and curve nodes`, 0, MAX_NODES);
    this.checkTiming();
    if (timing.accumulate) this.holds |= Holds.NotInvertible;
    if (timing.repeat === Infinity) this.holds |= Holds.Endless;
    if (isTiny(timing.duration) || isTiny(group?.defaults?.duration)) this.holds |= Holds.TinyDuration;
    this.total = duration === undefined ? undefined : totalOf(timing, duration, name);
  }

  get endless(): boolean {
    return (this.holds & Holds.Endless) !== 0;
  }

  /** The name of the label that it is. */
  get label(): string | undefined {
    return this.step?.type.labels ? (this.step.value as string) : undefined;
  }

  /** These two return the length of one run, if it is known. */
  private sumUpStep(step: Step): number | undefined {
    const { timing } = this;
    const { type } = step;
    this.holds = holdsOf(step);
    this.size = 1;
    this.uneased = timing.curve || type.instant ? 0 : 1;
    return type.timedByTarget ? timing.duration : stepDuration(timing, ownDuration(step), NO_DEFAULTS);
  }

  private sumUpGroup(group: Group): number | undefined {
    const { name } = this;
    const { children, defaults, target, spread } = group;
    this.holds = target ? Holds.On : 0;
    this.size = children.length ? 0 : 1;
    for (const child of children) {
      this.holds |= child.holds;
      this.size += child.size;
      this.uneased += child.uneased;
      this.nodes += child.nodes;
      this.depth = Math.max(this.depth, child.depth + 1);
    }
    if (group.inverts) {
      if (this.holds & Holds.NotInvertible) throw notInvertible(children);
      this.holds = invertedHolds(this.holds) | Holds.From;
    }
    if (defaults?.curve) {
      this.size += this.uneased * (curveNodes(defaults.curve) - 1);
      this.uneased = 0;
    }
    if (this.nodes > MOST_NODES) finite(this.nodes, `${name}: its steps and groups`, 0, MOST_NODES);
    if (this.depth > MAX_DEPTH)
      throw outOfRange(`${name}: its nesting`, `at most ${MAX_DEPTH} deep`, this.depth);
    const natural = layOut(name, group, defaults ? unknownTotal : knownTotal);
    return this.timing.duration ?? (isSpreadInTime(spread) ? undefined : natural);
  }

  private checkTiming(): void {
    const { name, holds } = this;
    const { duration, curve, repeat, yoyo, accumulate } = this.timing;
    if (holds & Holds.Endless && (duration !== undefined || curve || repeat || yoyo)) {
      throw new RangeError(`${name}: a group with an endless child takes no duration, ease, repeat or yoyo`);
    }
    if (holds & Holds.Label && (curve || isSpreadInTime(this.group?.spread))) throw labelWithoutOneTime(name);
    if (accumulate && (holds & Holds.NotAccumulable || (holds & Holds.Goal && holds & Holds.RelativeStep))) {
      throw new RangeError(`${name}: accumulate needs pose steps without from, all relative or all absolute`);
    }
  }
}

export function labelWithoutOneTime(name: string): RangeError {
  return new RangeError(
    `${name}: a label inside an eased, staggered or stretched part has no one time; put it beside that part`,
  );
}

/** Names the first thing among these nodes, or inside them, that `from` refuses. */
function notInvertible(nodes: readonly MotionNode[]): RangeError {
  const { name, timing, step, group } = nodes.find(({ holds }) => holds & Holds.NotInvertible) as MotionNode;
  if (group && !timing.accumulate) return notInvertible(group.children);
  let reason = 'has no full effect to come back from';
  if (timing.accumulate) reason = 'accumulates, and so has no one full effect';
  else if (step?.type.traits?.(step).jumps) reason = 'has a start of its own';
  return new RangeError(`from: ${name} ${reason}; put it beside from(…), not inside`);
}

const knownTotal = (child: MotionNode) => child.total;
const unknownTotal = () => undefined;

export function ownDuration(step: Step): number | undefined {
  return step.type.instant ? 0 : step.type.duration?.(step);
}
