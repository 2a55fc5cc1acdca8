// Samples a motion until straight lines between the samples are far closer to it than the tolerance.
import type { Span } from '../../timeline/compile/schedule.js';
import type { Value } from './channel.js';
import type { Rehearsal } from './rehearsal.js';

/** One channel's samples. Times are in seconds, and are floats, as a track's are. */
export interface Series {
  readonly times: number[];
  readonly values: Value[];
}

interface Sample {
  readonly time: number;
  /** By channel. A channel that was found later has none, since it had not changed yet. */
  readonly values: readonly Value[];
}

/** The first look is at this interval, in seconds, within these bounds on the number of cells. */
const INTERVAL = 1 / 120;
const FEWEST_CELLS = 32;
const MOST_CELLS = 2 ** 17;
/** A cell is probed off its middle, where an S-shaped or periodic motion would pass for a straight one. */
const PROBE = 0.44;
/** A jump takes this many seconds, or the gap between two floats. */
const SHORTEST_CELL = 1e-7;
const MOST_SAMPLES = 2 ** 21;
const MOST_MOMENTS_OF_STEP = 300;

/**
 * The start, middle and end of a step's runs, in milliseconds, so that no step is too short to be seen. An ease on a
 * group or a stagger moves them, and then the even cells must do.
 */
function momentsOf(step: Span): number[] {
  let shares = [0, 0.5, 1];
  for (let span = step; ;) {
    const { start, duration, timing, parent } = span;
    const times: number[] = [];
    for (let run = 0; run <= timing.repeat && times.length < MOST_MOMENTS_OF_STEP; run++) {
      const from = start + run * (duration + timing.repeatDelay);
      for (const share of shares) times.push(from + duration * (timing.yoyo && run % 2 ? 1 - share : share));
    }
    if (!parent) return times;
    shares = times.map((time) => (parent.natural ? time / parent.natural : 0));
    span = parent;
  }
}

/** Ascending, after 0 and up to `end`. */
function firstTimes({ steps }: Rehearsal, end: number): Float32Array {
  const cells = Math.min(Math.max(Math.ceil(end / INTERVAL), FEWEST_CELLS), MOST_CELLS);
  const times = new Set<number>();
  for (let cell = 1; cell <= cells; cell++) times.add(Math.fround(end * (cell / cells)));
  for (const { span } of steps) for (const ms of momentsOf(span)) times.add(Math.fround(ms / 1000));
  return Float32Array.from(times)
    .filter((time) => time > 0 && time <= end)
    .sort();
}

/** A value that holds keeps only its first and last sample. */
function append({ times, values }: Series, time: number, value: Value): void {
  const holds = (back: number) => values.at(back)?.every((part, index) => part === value[index]);
  if (holds(-1) && holds(-2)) {
    times[times.length - 1] = time;
  } else {
    times.push(time);
    values.push(value);
  }
}

/** The samples of each of the rehearsal's channels, from 0 to `duration` milliseconds. */
export function sampleAll(rehearsal: Rehearsal, duration: number, tolerance: number): Series[] {
  const { channels } = rehearsal;
  const end = Math.fround(duration / 1000);
  const all: Series[] = [];
  let count = 0;
  let reached = 0;

  function sample(time: number): Sample {
    if (++count > MOST_SAMPLES)
      throw new RangeError('toClip: the motion needs too many keys; raise tolerance, or shorten duration');
    // Rounding must not cut off what happens at the very end.
    rehearsal.seek(time === end ? duration : 1000 * time);
    return { time, values: channels.map((channel) => channel.read()) };
  }

  function keep({ time, values }: Sample): void {
    channels.forEach(({ initial }, index) => {
      if (!all[index]) {
        all[index] = { times: [], values: [] };
        for (const earlier of new Set([0, reached])) if (earlier < time) append(all[index], earlier, initial);
      }
      append(all[index], time, values[index] ?? initial);
    });
    reached = time;
  }

  /** Keeps the samples that are needed after `from`, up to and including `to`. */
  function refine(from: Sample, to: Sample): void {
    const width = to.time - from.time;
    const time = Math.fround(from.time + PROBE * width);
    if (width < SHORTEST_CELL || time <= from.time || time >= to.time) return keep(to);
    const probe = sample(time);
    const share = (time - from.time) / width;
    const isStraight = probe.values.every((value, index) => {
      const channel = channels[index];
      const [a, b] = [from.values[index] ?? channel.initial, to.values[index] ?? channel.initial];
      return channel.error(a, b, share, value) <= tolerance;
    });
    if (isStraight) {
      keep(probe);
      keep(to);
    } else {
      refine(from, probe);
      refine(probe, to);
    }
  }

  let last = sample(0);
  keep(last);
  for (const time of firstTimes(rehearsal, end)) {
    const next = sample(time);
    refine(last, next);
    last = next;
  }
  return all;
}
