// The first half of compiling: a motion's targets are checked, its shared parts expanded, and every time fixed.
import type { Curve } from '../../curves/ease.js';
import { finite } from '../../runtime/checks.js';
import { firstMember } from '../instances/members.js';
import { layOut, unknownLabel } from '../motion/layout.js';
import { type Group, type MotionNode, invertedHolds, ownDuration } from '../motion/node.js';
import type { Family, Operation, Step } from '../motion/step.js';
import { type Defaults, NO_DEFAULTS, type Timing, inherit, stepDuration, totalOf } from '../motion/timing.js';
import { TargetScope } from './target-scope.js';

/** When a step plays, or a group that bends time. Other groups are dissolved into their children's starts. */
export interface Span {
  /** The nearest group around it that bends time. */
  readonly parent: Span | undefined;
  /** In the time of `parent`, or else of the play. */
  readonly start: number;
  readonly timing: Timing;
  readonly curve: Curve | undefined;
  /** What its motion holds; see `Holds`. */
  readonly holds: number;
  /** It is a step inside `from(…)`. */
  readonly inverted: boolean;
  /** Of one run; of the time inside it, which a run is stretched to; and of all runs. */
  duration: number;
  natural: number;
  total: number;
}

/** Where the instances of a scope begin to have times of their own: in which group, and when in that group's time. */
export interface SpreadOrigin {
  readonly parent: Span | undefined;
  readonly start: number;
}

export interface ScheduledStep {
  readonly step: Step;
  readonly span: Span;
  readonly scope: TargetScope;
  readonly origin: SpreadOrigin;
  /** Set if it had to be lowered already, to learn its length. */
  readonly operations: readonly Operation[] | undefined;
}

export const PLAY_START: SpreadOrigin = { parent: undefined, start: 0 };

/** What a node inherits from the groups around it. */
interface Surroundings {
  readonly parent: Span | undefined;
  readonly scope: TargetScope;
  readonly origin: SpreadOrigin;
  readonly defaults: Defaults;
  readonly inverted: boolean;
}

export class Schedule {
  /** In the order written. */
  readonly steps: ScheduledStep[] = [];
  /** When the motion ends, before the play's own stagger and stretch. */
  readonly end: number;
  private familiesByMember: Map<unknown, Family[]> | undefined = undefined;

  constructor(
    root: MotionNode,
    private readonly ownScope: TargetScope,
  ) {
    const { at = 0 } = root.timing;
    if (typeof at === 'string') throw unknownLabel(`${root.name}: at`, at, [], 'outside a group');
    const delay = at + root.timing.delay;
    if (delay < 0) finite(delay, `${root.name}: delay outside a sequence`, 0);
    const around = {
      parent: undefined,
      scope: ownScope,
      origin: PLAY_START,
      defaults: NO_DEFAULTS,
      inverted: false,
    };
    this.end = delay + this.place(root, delay, around);
  }

  /** These three return the node's total length. */
  private place(node: MotionNode, start: number, around: Surroundings): number {
    return node.step
      ? this.placeStep(node, node.step, start, around)
      : this.placeGroup(node, node.group as Group, start, around);
  }

  private placeStep(node: MotionNode, step: Step, start: number, around: Surroundings): number {
    const { parent, scope, origin, defaults } = around;
    const { family, instant, timedByTarget } = step.type;
    let { timing } = node;
    if (family) {
      scope.select(family, node.name);
      if (!scope.families.includes(family)) scope.families.push(family);
    }
    const operations = timedByTarget ? step.type.lower(step, scope) : undefined;
    const natural = operations ? operations[0].duration : ownDuration(step);
    if (operations?.[0].repeat) timing = { ...timing, repeat: operations[0].repeat };
    const curve = timing.curve ?? (family && !instant ? defaults.curve : undefined);
    const duration = stepDuration(timing, natural, defaults);
    const total = totalOf(timing, duration, node.name);
    const holds = around.inverted ? invertedHolds(node.holds) : node.holds;
    // A call has no progress to invert.
    const inverted = around.inverted && !!family;
    const span = { parent, start, timing, curve, holds, inverted, duration, natural: natural ?? 0, total };
    this.steps.push({ step, span, scope, origin, operations });
    return total;
  }

  private placeGroup(node: MotionNode, group: Group, start: number, around: Surroundings): number {
    const { name, timing } = node;
    const holds = around.inverted ? invertedHolds(node.holds) : node.holds;
    const { curve } = timing;
    let { parent, scope, origin } = around;
    let span: Span | undefined;
    if (curve || timing.repeat || timing.duration !== undefined) {
      parent = span = {
        parent,
        start,
        timing,
        curve,
        holds,
        inverted: false,
        duration: 0,
        natural: 0,
        total: 0,
      };
      start = 0;
    }
    if (group.target) {
      scope = this.scopeOf(group.target, group);
      origin = scope.uniform ? PLAY_START : { parent, start };
    }
    const defaults = inherit(around.defaults, group.defaults);
    const inside = { parent, scope, origin, defaults, inverted: around.inverted || !!group.inverts };
    const length = layOut(name, group, (child, after) => this.place(child, start + after, inside)) as number;
    const natural = group.target ? scope.lastEnd(length) : length;
    if (!span) return natural;
    span.natural = natural;
    span.duration = timing.duration ?? natural;
    return (span.total = totalOf(timing, span.duration, name));
  }

  /** Scopes on the same object share their list of families, so that their steps know of each other. */
  private scopeOf(target: object, { spread = {} }: Group): TargetScope {
    const { ownScope } = this;
    const shared = (this.familiesByMember ??= new Map([[firstMember(ownScope.target), ownScope.families]]));
    const scope = new TargetScope(target, spread);
    const member = firstMember(target);
    scope.families = shared.get(member) ?? scope.families;
    shared.set(member, scope.families);
    return scope;
  }
}
