/** An easing curve: a plain function of t in [0, 1]. Beyond that range it holds its end values. */
export interface Curve {
  (t: number): number;
  /** The derivative at t. */
  velocity(t: number): number;
  /** In milliseconds. Only a spring has one. */
  readonly duration?: number;
}

type FamilyName =
  'quad' | 'cubic' | 'quart' | 'quint' | 'sine' | 'expo' | 'circ' | 'back' | 'elastic' | 'bounce';

/**
 * The names that editors offer. Any other text compiles too, and is checked when it is read.
 * @inline
 */
type EaseName =
  | `${FamilyName | `power${1 | 2 | 3 | 4}`}.${'in' | 'out' | 'inOut'}`
  | 'linear'
  | 'none'
  | 'smoothStep'
  | 'ease'
  | `ease-${'in' | 'out' | 'in-out'}`
  | `step-${'start' | 'end'}`;

/** A curve, a curve's name or CSS easing text, or any function of t in [0, 1]. */
export type Ease = Curve | EaseName | (string & {}) | ((t: number) => number);

/** The three forms of one curve: slow at the start, at the end, or at both. */
export interface CurveFamily {
  /** Slow at the start. */
  readonly in: Curve;
  /** Slow at the end. */
  readonly out: Curve;
  /** Slow at both ends. */
  readonly inOut: Curve;
}

/** Where `steps` jumps, as in CSS. */
export type StepPosition = 'jump-start' | 'jump-end' | 'jump-none' | 'jump-both' | 'start' | 'end';

/** A value, `[value, position]` or `[value, from, to]`. Positions run from 0 to 1, where CSS has percentages. */
export type PointStop = number | readonly number[];

/** The options of `curves.spring`. */
export interface SpringOptions {
  /** How hard it is pulled to its goal; 100 by default. */
  stiffness?: number;
  /** How much its speed is resisted; 10 by default. */
  damping?: number;
  /** A heavier spring is slower and swings for longer; 1 by default. */
  mass?: number;
  /** At the start, towards the goal, in whole distances a second. 0 by default. */
  velocity?: number;
  /** Instead of `damping`: 1 less the damping ratio. 0 does not overshoot, and near 1 rings on and on. */
  bounce?: number;
}

/** The curve of a damped spring, which knows how long it takes. */
export interface Spring extends Curve {
  /** The milliseconds after which the spring stays within 0.001 of its goal. */
  readonly duration: number;
}

/** Sampled estimates. The extremes are over the open interval, and the velocities leave out jumps. */
export interface CurveAnalysis {
  /** The value at 0. */
  start: number;
  /** The value at 1. */
  end: number;
  /** The distance from `start` to the limit from inside. */
  startJump: number;
  /** The distance from `end` to the limit from inside. */
  endJump: number;
  /** The least value. */
  min: number;
  /** The greatest value. */
  max: number;
  /** The least derivative, which is negative if the curve ever falls. */
  minVelocity: number;
  /** The greatest derivative. */
  maxVelocity: number;
  /** Whether it never falls, or never rises, end points included. */
  monotonic: boolean;
}
