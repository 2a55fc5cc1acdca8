// A plan's labels: when each is first reached, and which was last reached at any time.
import type { Span } from './schedule.js';
import { TIME_SLACK, runAt, timeInside } from './span-time.js';

/** A label, or a repeating group that holds some, at its start in the time of the nearest repeating group around it. */
interface Mark {
  readonly time: number;
  readonly label?: string;
  readonly loop?: Loop;
}

interface Loop {
  readonly span: Span | undefined;
  readonly marks: Mark[];
  /** How many of its own milliseconds pass in one of the loop around it. */
  readonly pace: number;
}

/** No group around a label is eased, so its time is a line through its parent's. */
function outside({ start, duration, natural }: Span, time: number): number {
  return start + (natural ? (time * duration) / natural : 0);
}

export class Labels {
  /** Each name's first time. */
  readonly times = new Map<string, number>();
  private readonly top: Loop = { span: undefined, marks: [], pace: 1 };

  /** `labels` are in the order written. */
  constructor(labels: readonly { readonly name: string; readonly span: Span }[]) {
    const loops = new Map<Span, Loop>();
    for (const { name, span } of labels) {
      let time = span.start;
      for (let group = span.parent; group; group = group.parent) time = outside(group, time);
      if (!this.times.has(name)) this.times.set(name, time);
      this.add(span, name, loops);
    }
    for (const { marks } of [this.top, ...loops.values()]) marks.sort((a, b) => a.time - b.time);
  }

  /** The last label at or before a time of the play. */
  at(time: number): string | undefined {
    return lastIn(this.top, time);
  }

  /** Files a label, or without one a repeating group, under the nearest repeating group around it. */
  private add(span: Span, label: string | undefined, loops: Map<Span, Loop>): void {
    let time = span.start;
    let pace = 1;
    let group = span.parent;
    for (; group && !group.timing.repeat; group = group.parent) {
      time = outside(group, time);
      pace *= group.duration ? group.natural / group.duration : Number.MAX_VALUE;
    }
    if (group && !loops.has(group)) this.add(group, undefined, loops);
    const loop = label === undefined ? { span, marks: [], pace } : undefined;
    if (loop) loops.set(span, loop);
    (group ? (loops.get(group) as Loop) : this.top).marks.push({ time, label, loop });
  }
}

/** The number of marks at or before `time`. */
function countUpTo(marks: readonly Mark[], time: number): number {
  let low = 0;
  for (let high = marks.length; low < high;) {
    const middle = (low + high) >> 1;
    if (marks[middle].time <= time + TIME_SLACK) low = middle + 1;
    else high = middle;
  }
  return low;
}

function lastIn({ marks }: Loop, time: number): string | undefined {
  for (let index = countUpTo(marks, time) - 1; index >= 0; index--) {
    const { label, loop, time: start } = marks[index];
    if (!loop) return label;
    const span = loop.span as Span;
    const own = span.start + Math.min((time - start) * loop.pace, Number.MAX_VALUE);
    const found = lastIn(loop, timeInside(span, own));
    if (found !== undefined) return found;
    // A new run starts where the last one ended, until it reaches a label of its own.
    if (runAt(span, own) > 0 && !span.timing.yoyo) return lastIn(loop, Number.MAX_VALUE);
  }
  return undefined;
}
