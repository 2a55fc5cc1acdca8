// The timing options that every step and group takes.
import { type Curve, type Ease, toCurve } from '../../curves/ease.js';
import { finite, flag, whole } from '../../runtime/checks.js';

export interface TimingOptions {
  /** Milliseconds in one run: 1000 for a step. On a group it rescales the children's time. */
  duration?: number;
  /** Wait before the first run. Negative in a `sequence`, it overlaps the previous child. */
  delay?: number;
  /** A curve, a curve's name or CSS text, or any function. On a group it warps the children's time. */
  ease?: Ease;
  /** Extra runs; `Infinity` never ends. */
  repeat?: number;
  /** The gap between runs, during which the ended run's last state holds. */
  repeatDelay?: number;
  /** Odd runs play backwards. */
  yoyo?: boolean;
  /** Each run starts where the last one stopped. */
  accumulate?: boolean;
}

export const TIMING_KEYS = ['duration', 'delay', 'ease', 'repeat', 'repeatDelay', 'yoyo', 'accumulate'];

export interface Defaults {
  readonly duration?: number;
  readonly ease?: Curve;
}

export interface Timing extends Defaults {
  delay: number;
  readonly repeat: number;
  readonly repeatDelay: number;
  readonly yoyo: boolean;
  readonly accumulate: boolean;
}

export function readDefaults({ duration, ease }: TimingOptions, name: string): Defaults {
  return {
    duration: duration === undefined ? duration : finite(duration, `${name}: duration`, 0),
    ease: ease === undefined ? ease : toCurve(ease, `${name}: ease`),
  };
}

export function readTiming(given: TimingOptions, name: string): Timing {
  const { delay = 0, repeat = 0, repeatDelay = 0 } = given;
  const { duration, ease } = readDefaults(given, name);
  const timing: Timing = {
    duration,
    ease,
    delay: finite(delay, `${name}: delay`),
    repeat: repeat === Infinity ? repeat : whole(repeat, `${name}: repeat (Infinity never ends)`),
    repeatDelay: finite(repeatDelay, `${name}: repeatDelay`, 0),
    yoyo: flag(given.yoyo, `${name}: yoyo`),
    accumulate: flag(given.accumulate, `${name}: accumulate`),
  };
  if (timing.yoyo && timing.accumulate) throw new RangeError(`${name}: accumulate cannot go with yoyo`);
  return timing;
}

/** The length of all runs and the gaps between them. */
export function totalOf({ repeat, repeatDelay: gap }: Timing, duration: number, name: string): number {
  if (repeat === Infinity && duration + gap === 0) {
    throw new RangeError(`${name}: an endless repeat needs a duration or repeatDelay greater than 0`);
  }
  const total = repeat ? duration + repeat * (duration + gap) : duration;
  if (total === Infinity && repeat && repeat < Infinity) throw new RangeError(`${name}: it lasts too long`);
  return total;
}
