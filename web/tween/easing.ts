import { Family, Mode } from '../curves/generated.js';
import { tweenCore } from './core.js';
import { EasingCode } from './generated.js';

/** Maps the share of time that has passed to the share of the way. */
export type EasingFunction = (amount: number) => number;
/** The three forms of one easing. */
export type EasingFunctionGroup = {
  /** Slow at the start. */
  In: EasingFunction;
  /** Slow at the end. */
  Out: EasingFunction;
  /** Slow at both ends. */
  InOut: EasingFunction;
};

/** The easings that the core applies by itself. Any other function is called. */
export const easingCodes = /* @__PURE__ */ new Map<EasingFunction, number>();

function builtIn(code: number): EasingFunction {
  const easing = (amount: number) => tweenCore().tweenEasing(code, amount, 0);
  easingCodes.set(easing, code);
  return easing;
}

function modes(family: Family, make = builtIn): EasingFunctionGroup {
  const first = family * EasingCode.PerFamily;
  return { In: make(first + Mode.In), Out: make(first + Mode.Out), InOut: make(first + Mode.InOut) };
}

function createEasing() {
  const family = (code: Family) => Object.freeze(modes(code));
  return Object.freeze({
    /** Constant speed, under all four names. */
    Linear: Object.freeze({
      /** The default easing. */
      None: builtIn(EasingCode.Linear),
      ...modes(Family.Quad, () => builtIn(EasingCode.Linear)),
    }),
    /** Its `In` is t². */
    Quadratic: family(Family.Quad),
    /** Its `In` is t³. */
    Cubic: family(Family.Cubic),
    /** Its `In` is t⁴. */
    Quartic: family(Family.Quart),
    /** Its `In` is t⁵. */
    Quintic: family(Family.Quint),
    /** Its `In` is 1 − cos(πt / 2). */
    Sinusoidal: family(Family.Sine),
    /** Its `In` about doubles in each tenth of the time. */
    Exponential: family(Family.Expo),
    /** Its `In` is a quarter circle. */
    Circular: family(Family.Circ),
    /** Its `Out` swings about the goal like a spring. */
    Elastic: family(Family.Elastic),
    /** Its `Out` passes the goal and comes back. */
    Back: family(Family.Back),
    /** Its `Out` bounces to rest like a dropped ball. */
    Bounce: family(Family.Bounce),
    /** Easings by any power, which is held between `Number.EPSILON` and 10,000. */
    generatePow(power = 4): EasingFunctionGroup {
      const exponent = Math.min(Math.max(power, Number.EPSILON), 10_000);
      // Whole powers go on beyond [0, 1].
      return modes(
        exponent % 1 === 0 ? Family.WholePower : Family.Power,
        (code) => (amount) => tweenCore().tweenEasing(code, amount, exponent),
      );
    },
  });
}

/** Tween.js's easing functions. */
export const Easing = /* @__PURE__ */ createEasing();
