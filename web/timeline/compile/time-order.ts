// A step that assigns may swap the object that later steps drive, so a motion that has one is lowered in order of time.
import type { Operation } from '../motion/step.js';
import type { ScheduledStep, Span } from './schedule.js';

/** In the play's time. An ease on a group is left out, which keeps the order of the steps inside it. */
function firstStart({ start, parent }: Span): number {
  let time = start;
  for (let group = parent; group; group = group.parent)
    time = group.start + (group.natural ? (time * group.duration) / group.natural : 0);
  return time;
}

/** The same steps, still in the order written, with their operations. */
export function lowerInTimeOrder(steps: readonly ScheduledStep[]): readonly ScheduledStep[] {
  const starts = steps.map(({ span }) => firstStart(span));
  const shared = new Map<unknown, unknown>();
  const lowered: (readonly Operation[])[] = [];
  for (const index of [...steps.keys()].sort((a, b) => starts[a] - starts[b])) {
    const { step, scope, operations } = steps[index];
    lowered[index] = operations ?? step.type.lower(step, { ...scope, shared }, steps[index].span.duration);
  }
  return steps.map((step, index) => ({ ...step, operations: lowered[index] }));
}
