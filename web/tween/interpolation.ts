import { withDoubles } from '../runtime/memory.js';
import { tweenCore } from './core.js';
import { InterpolationKind } from './generated.js';

/** The value at `share` of the way through `values`. */
export type InterpolationFunction = (values: number[], share: number) => number;

/** The interpolations that the core applies by itself. Any other function is called. */
export const interpolationCodes = /* @__PURE__ */ new Map<InterpolationFunction, InterpolationKind>();

function builtIn(code: InterpolationKind): InterpolationFunction {
  const interpolation: InterpolationFunction = (values, share) =>
    withDoubles(values, (address) => tweenCore().interpolateList(code, address, values.length, share));
  interpolationCodes.set(interpolation, code);
  return interpolation;
}

function factorial(n: number): number {
  let product = 1;
  for (; n > 1 && product < Infinity; n--) product *= n;
  return product;
}

function createInterpolation() {
  const Linear = builtIn(InterpolationKind.Linear);
  return {
    /** Straight lines from each value to the next. */
    Linear,
    /** One Bézier curve, with the inner values as its control points. */
    Bezier: builtIn(InterpolationKind.Bezier),
    /** A smooth curve through every value. */
    CatmullRom: builtIn(InterpolationKind.CatmullRom),
    /** Parts for writing an interpolation of one's own. */
    Utils: {
      /** The value at `t` of the way between two others. */
      Linear: (from: number, to: number, t: number): number => Linear([from, to], t),
      /** The binomial coefficient: n choose i. */
      Bernstein: (n: number, i: number): number => factorial(n) / factorial(i) / factorial(n - i),
      /** The product of the numbers from 1 to n. */
      Factorial: factorial,
      /** The value at `t` on the spline's segment between `from` and `to`. */
      CatmullRom: (before: number, from: number, to: number, after: number, t: number): number =>
        tweenCore().splineSegment(before, from, to, after, t),
    },
  };
}

/** The ways through a list of values, such as `to({ x: [10, 50, 20] })`. */
export const Interpolation = /* @__PURE__ */ createInterpolation();
