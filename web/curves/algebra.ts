// Curves made from curves.
import { finite, outOfRange } from '../runtime/checks.js';
import { largest } from './analyze.js';
import { toCurve } from './ease.js';
import { linear, power } from './families.js';
import { affineCurve, falling } from './named.js';
import { Op } from './generated.js';
import { makeCurve, parameter, whileInCore } from './tree.js';
import type { Curve, Ease } from './types.js';

function affine(name: string, f: Ease, offset: number, divisor: number, reversed = false): Curve {
  return affineCurve(toCurve(f, `${name}: curve`), offset, divisor, reversed);
}

function pair(name: string, op: Op, a: Ease, b: Ease, ...numbers: number[]): Curve {
  return makeCurve(op, numbers, toCurve(a, `${name}: first curve`), toCurve(b, `${name}: second curve`));
}

export const algebra = {
  /** tⁿ, for any real n above 0. */
  smoothStart: (n: number): Curve => power(n).in,
  /** 1 − (1 − t)ⁿ, for any real n above 0. */
  smoothStop: (n: number): Curve => power(n).out,
  /** a + weight · (b − a). */
  mix: (a: Ease, b: Ease, weight: number): Curve =>
    pair('mix', Op.Mix, a, b, parameter(weight, 'mix: weight')),
  /** a + t · (b − a): starts as `a` and ends as `b`. */
  crossfade: (a: Ease, b: Ease): Curve => pair('crossfade', Op.Crossfade, a, b),
  /** 1 − f(t). */
  flip: (f: Ease): Curve => affine('flip', f, 1, -1),
  /** f(1 − t). */
  reverse: (f: Ease): Curve => affine('reverse', f, 0, 1, true),
  /** 1 − f(1 − t): turns an `in` into an `out`. */
  mirror: (f: Ease): Curve => affine('mirror', f, 1, -1, true),
  /** t · f(t). */
  scale: (f: Ease): Curve => makeCurve(Op.Multiply, [], linear, toCurve(f, 'scale: curve')),
  /** (1 − t) · f(t). */
  reverseScale: (f: Ease): Curve => makeCurve(Op.Multiply, [], falling, toCurve(f, 'reverseScale: curve')),
  /** a(t) · b(t). */
  multiply: (a: Ease, b: Ease): Curve => pair('multiply', Op.Multiply, a, b),
  /** a(b(t)), with b(t) clamped to [0, 1]. */
  compose: (a: Ease, b: Ease): Curve => pair('compose', Op.Compose, a, b),
  /** `a` squeezed into the square from 0 to `at`, then `b` into the square from `at` to 1. */
  join(a: Ease, b: Ease, at = 0.5): Curve {
    if (finite(at, 'join: at') <= 0 || at >= 1) throw outOfRange('join: at', 'above 0 and below 1', at);
    return pair('join', Op.Join, a, b, at);
  },
  /** f divided by its largest magnitude on [0, 1]. */
  normalize(f: Ease): Curve {
    const curve = toCurve(f, 'normalize: curve');
    const peak = whileInCore(curve, () => largest((t) => Math.abs(curve(t)), 0));
    return affine('normalize', curve, 0, finite(peak, "normalize: the curve's largest magnitude", 1e-37));
  },
  /** f held within [0, 1]. */
  clamp: (f: Ease): Curve => makeCurve(Op.Compose, [], linear, toCurve(f, 'clamp: curve')),
  /** 2f − 1. */
  bipolar: (f: Ease): Curve => affine('bipolar', f, -1, 0.5),
};
