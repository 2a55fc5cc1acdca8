import { Family, Mode } from '../curves/generated.js';
import { tweenCore } from './core.js';
import { EasingCode } from './generated.js';

export type EasingFunction = (amount: number) => number;
export type EasingFunctionGroup = { In: EasingFunction; Out: EasingFunction; InOut: EasingFunction };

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
    Linear: Object.freeze({
      None: builtIn(EasingCode.Linear),
      ...modes(Family.Quad, () => builtIn(EasingCode.Linear)),
    }),
    Quadratic: family(Family.Quad),
    Cubic: family(Family.Cubic),
    Quartic: family(Family.Quart),
    Quintic: family(Family.Quint),
    Sinusoidal: family(Family.Sine),
    Exponential: family(Family.Expo),
    Circular: family(Family.Circ),
    Elastic: family(Family.Elastic),
    Back: family(Family.Back),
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
