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

/** The names that editors offer. Any other text compiles too, and is checked when it is read. */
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

/** The three forms of one tree: slow at the start, at the end, or at both. */
export interface CurveFamily {
  readonly in: Curve;
  readonly out: Curve;
  readonly inOut: Curve;
}

/** Where `steps` jumps, as in CSS. */
export type StepPosition = 'jump-start' | 'jump-end' | 'jump-none' | 'jump-both' | 'start' | 'end';

/** A value, `[value, position]` or `[value, from, to]`. Positions run from 0 to 1, where CSS has percentages. */
export type PointStop = number | readonly number[];

export interface SpringOptions {
  /** 100 by default. */
  stiffness?: number;
  /** 10 by default. */
  damping?: number;
  /** 1 by default. */
  mass?: number;
  /** At the start, towards the goal, in whole distances a second. 0 by default. */
  velocity?: number;
  /** Instead of `damping`: 1 less the damping ratio. 0 does not overshoot, and near 1 rings on and on. */
  bounce?: number;
}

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
  min: number;
  max: number;
  minVelocity: number;
  maxVelocity: number;
  /** Whether it never falls, or never rises, end points included. */
  monotonic: boolean;
}
