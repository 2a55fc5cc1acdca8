// The first half of compiling: a motion with its targets known, its shared parts expanded and every time fixed.
import type { Curve } from '../../curves/ease.js';
import { finite } from '../../runtime/checks.js';
import { TargetScope } from './target-scope.js';
import { firstMember } from '../output/drivers.js';
import { type Motion, layOut, stepDuration } from '../motion/motion.js';
import type { StepFamily, Step } from '../motion/step.js';
import { type Defaults, totalOf } from '../motion/timing.js';

/** A step, or a group that bends time. Other groups are dissolved into their children's starts. */
export interface Scheduled {
  readonly group?: Scheduled;
  /** In the time of `group`, or else of the play. */
  readonly start: number;
  motion: Motion;
  ease?: Curve;
  duration: number;
  natural: number;
  total: number;
}

export interface ScheduledStep {
  readonly step: Step;
  readonly node: Scheduled;
  readonly scope: TargetScope;
  /** The families of all the motion's steps on that target. */
  readonly families: Set<StepFamily>;
  /** What the step has been resolved to already, because its length depends on it. */
  readonly steps?: readonly Step[];
}

/** Appends the steps of `root` to `steps`, in the order written, and returns its end. */
export function schedule(root: Motion, ownScope: TargetScope, steps: ScheduledStep[]): number {
  const familiesByTarget = new Map<unknown, Set<StepFamily>>();

  function place(
    motion: Motion,
    start: number,
    scope: TargetScope,
    defaults: Defaults,
    group?: Scheduled,
  ): number {
    const { timing, contents } = motion;
    const { step } = contents;
    const node: Scheduled = { group, start, motion, ease: timing.ease, duration: 0, natural: 0, total: 0 };
    if (step) {
      const member = firstMember(scope.target);
      const families = familiesByTarget.get(member) ?? new Set();
      familiesByTarget.set(member, families);
      if (step.family) {
        scope.select(step.family, step.name);
        families.add(step.family);
        node.ease ??= defaults.ease;
      }
      const resolved = Number.isNaN(step.duration) ? step.resolve?.(scope.target, families) : undefined;
      const timed = resolved?.[0] ?? step;
      node.motion = timed.retimed ?? motion;
      node.natural = timed.duration ?? 0;
      node.duration = stepDuration(node.motion, timed, defaults);
      steps.push({ step, node, scope, families, steps: resolved });
    } else {
      if (timing.ease || timing.repeat || timing.duration !== undefined) {
        group = node;
        start = 0;
      }
      if (contents.target) {
        scope = new TargetScope(contents.target, contents);
        if (!scope.plain) {
          scope.group = group;
          scope.start = start;
        }
      }
      const { duration = defaults.duration, ease = defaults.ease } = contents.defaults ?? {};
      const length = layOut(motion, (child, after) =>
        place(child, start + after, scope, { duration, ease }, group),
      );
      node.natural = contents.target ? scope.lastEnd(length) : length;
      node.duration = timing.duration ?? node.natural;
    }
    return (node.total = totalOf(node.motion.timing, node.duration, motion.name));
  }

  const delay = finite(root.timing.delay, `${root.name}: delay outside a sequence`, 0);
  return delay + place(root, delay, ownScope, {});
}
