// Where a play's time falls in one of its spans. The core does this for steps; these few lines serve labels and
// onRepeat, which need no more than the run.
import type { Span } from './schedule.js';

/** Times that differ by less than this are one, since starts are sums of fractions. */
export const TIME_SLACK = 1e-7;

/** The index of the run under way at `time`, in the time of the span's parent; 0 before its start. */
export function runAt({ start, duration, timing }: Span, time: number): number {
  const period = duration + timing.repeatDelay;
  const run = time + TIME_SLACK < start ? 0 : Math.floor((time + TIME_SLACK - start) / period);
  return Math.min(run, timing.repeat);
}

/** The time that a group's children see. */
export function timeInside(group: Span, time: number): number {
  const { start, duration, natural, curve, timing } = group;
  if (time + TIME_SLACK < start) return -Infinity;
  const run = runAt(group, time);
  const elapsed = time - start - run * (duration + timing.repeatDelay);
  const share = duration ? Math.min(Math.max(elapsed / duration, 0), 1) : 1;
  const phase = timing.yoyo && run % 2 ? 1 - share : share;
  return (curve ? curve(phase) : phase) * natural;
}

/** The time of a span's parent, at a time of the play. */
export function timeAround({ parent }: Span, playTime: number): number {
  return parent ? timeInside(parent, timeAround(parent, playTime)) : playTime;
}
