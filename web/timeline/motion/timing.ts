// The timing options that every step and group takes.
import { type Curve, type Ease, toCurve } from '../../curves/ease.js';
import { finite, flag, whole, wrongType } from '../../runtime/checks.js';

/** When a step or a group plays, for how long and how often. Times are in milliseconds. */
export interface TimingOptions {
  /** Milliseconds in one run: 1000 for a step. On a group it rescales the children's time. */
  duration?: number;
  /** Wait before the first run. Negative in a `sequence`, it overlaps the previous child. */
  delay?: number;
  /**
   * Its place in its group: milliseconds from the group's start, the name of an earlier label there, or `'<'` for the
   * start of the child before. `delay` is added.
   */
  at?: number | string;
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

export const TIMING_KEYS = ['duration', 'delay', 'at', 'ease', 'repeat', 'repeatDelay', 'yoyo', 'accumulate'];

/** What a group can set for the steps inside it. */
export interface Defaults {
  readonly duration?: number;
  /** As it was given. */
  readonly ease?: Ease;
  /** The same, as a curve. */
  readonly curve?: Curve;
}

/** Timing options that have been checked. */
export interface Timing extends Defaults {
  readonly delay: number;
  readonly at: number | string | undefined;
  readonly repeat: number;
  readonly repeatDelay: number;
  readonly yoyo: boolean;
  readonly accumulate: boolean;
}

export const NO_DEFAULTS: Defaults = { duration: undefined, ease: undefined, curve: undefined };

export const NO_TIMING: Timing = /* @__PURE__ */ readTiming({}, '');

/** The defaults inside a group that has its `own`. */
export function inherit(outer: Defaults, own: Defaults | undefined): Defaults {
  if (!own) return outer;
  const { duration = outer.duration, ease = outer.ease, curve = outer.curve } = own;
  return { duration, ease, curve };
}

export function readDefaults({ duration, ease }: TimingOptions, name: string): Defaults {
  if (duration !== undefined) finite(duration, `${name}: duration`, 0);
  return { duration, ease, curve: ease === undefined ? undefined : toCurve(ease, `${name}: ease`) };
}

function checkPlace(at: unknown, name: string): void {
  if (typeof at === 'number') finite(at, name, 0);
  else if (typeof at !== 'string') throw wrongType(name, 'milliseconds, the name of a label, or "<"', at);
}

export function readTiming(given: TimingOptions, name: string): Timing {
  const { duration, ease, curve } = readDefaults(given, name);
  const { at, delay = 0, repeat = 0, repeatDelay = 0, yoyo = false, accumulate = false } = given;
  if (at !== undefined) checkPlace(at, `${name}: at`);
  if (delay !== 0) finite(delay, `${name}: delay`);
  if (repeat !== 0 && repeat !== Infinity) whole(repeat, `${name}: repeat (Infinity never ends)`);
  if (repeatDelay !== 0) finite(repeatDelay, `${name}: repeatDelay`, 0);
  if (yoyo !== false) flag(yoyo, `${name}: yoyo`);
  if (accumulate !== false) flag(accumulate, `${name}: accumulate`);
  if (yoyo && accumulate) throw new RangeError(`${name}: accumulate cannot go with yoyo`);
  return { duration, ease, curve, delay, at, repeat, repeatDelay, yoyo, accumulate };
}

/** The length of all runs and the gaps between them. */
export function totalOf({ repeat, repeatDelay }: Timing, duration: number, name: string): number {
  if (repeat === 0) return duration;
  if (repeat === Infinity && duration + repeatDelay === 0) {
    throw new RangeError(`${name}: an endless repeat needs a duration or repeatDelay greater than 0`);
  }
  const total = duration + repeat * (duration + repeatDelay);
  if (total === Infinity && repeat < Infinity) throw new RangeError(`${name}: it lasts too long`);
  return total;
}

const DEFAULT_DURATION = 1000;

/**
 * The length of one run of a step, given its `natural` length if it has one. A spring's own length gives way only to a
 * duration that is named as closely as the spring is.
 */
export function stepDuration(timing: Timing, natural: number | undefined, defaults: Defaults): number {
  const inherited = timing.curve
    ? (timing.curve.duration ?? defaults.duration)
    : (defaults.duration ?? defaults.curve?.duration);
  return timing.duration ?? natural ?? inherited ?? DEFAULT_DURATION;
}
