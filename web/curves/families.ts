import { options, positive } from '../runtime/checks.js';
import { Family, Mode, Op } from './generated.js';
import { makeCurve, parameter } from './tree.js';
import type { CurveFamily } from './types.js';

function family(kind: Family, setting = 0, inOutSetting = setting): CurveFamily {
  const form = (mode: Mode, number: number) => makeCurve({ op: Op.Family, family: kind, mode }, [number]);
  return { in: form(Mode.In, setting), out: form(Mode.Out, setting), inOut: form(Mode.InOut, inOutSetting) };
}

/** A family whose `in` is t to the power of `exponent`, any real number above 0. */
export function power(exponent: number): CurveFamily {
  parameter(positive(exponent, 'exponent'), 'exponent', 0);
  if (exponent % 1) return family(Family.Power, exponent);
  if (exponent === 1) return { in: linear, out: linear, inOut: linear };
  return family(
    [Family.Quad, Family.Cubic, Family.Quart, Family.Quint][exponent - 2] ?? Family.WholePower,
    exponent,
  );
}

function back(settings?: {
  /** How far it pulls back. The default, 1.70158, gives 10%. */
  overshoot?: number;
}): CurveFamily {
  const { overshoot = 1.70158 } = options(settings, 'back.with', ['overshoot']);
  return family(Family.Back, parameter(overshoot, 'back.with: overshoot'), overshoot * 1.525);
}

function elastic(settings?: {
  /** The length of one swing, as a share of the whole; 0.3 by default. */
  period?: number;
}): CurveFamily {
  const { period = 0.3 } = options(settings, 'elastic.with', ['period']);
  return family(Family.Elastic, 2 / parameter(period, 'elastic.with: period', 1e-6));
}

export const linear = /* @__PURE__ */ makeCurve(Op.Linear);

// A pure call, so that bundlers can drop it. Without an argument, esbuild would inline it and lose the annotation.
export const families = /* @__PURE__ */ ((make) => ({
  /** Its `in` is t². */
  quad: make(Family.Quad),
  /** Its `in` is t³. */
  cubic: make(Family.Cubic),
  /** Its `in` is t⁴. */
  quart: make(Family.Quart),
  /** Its `in` is t⁵. */
  quint: make(Family.Quint),
  /** Its `in` is 1 − cos(πt / 2). */
  sine: make(Family.Sine),
  /** Its `in` is (2^(10t) − 1) / 1023. */
  expo: make(Family.Expo),
  /** Its `in` is a quarter circle, 1 − √(1 − t²). */
  circ: make(Family.Circ),
  /** Its `out` bounces to rest like a dropped ball. */
  bounce: make(Family.Bounce),
  /** Pulls back before it goes. `with({ overshoot })` sets how far; the default, 1.70158, gives 10%. */
  back: {
    ...back(),
    /** The family with another overshoot. */
    with: back,
  },
  /** Swings ever wider. `with({ period })` sets the length of one swing, 0.3 by default. */
  elastic: {
    ...elastic(),
    /** The family with another period. */
    with: elastic,
  },
}))(family);
