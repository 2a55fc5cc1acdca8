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

function back(settings?: { overshoot?: number }): CurveFamily {
  const { overshoot = 1.70158 } = options(settings, 'back.with', ['overshoot']);
  return family(Family.Back, parameter(overshoot, 'back.with: overshoot'), overshoot * 1.525);
}

function elastic(settings?: { period?: number }): CurveFamily {
  const { period = 0.3 } = options(settings, 'elastic.with', ['period']);
  return family(Family.Elastic, 2 / parameter(period, 'elastic.with: period', 1e-6));
}

export const linear = /* @__PURE__ */ makeCurve(Op.Linear);

// A pure call, so that bundlers can drop it. Without an argument, esbuild would inline it and lose the annotation.
export const families = /* @__PURE__ */ ((make) => ({
  quad: make(Family.Quad),
  cubic: make(Family.Cubic),
  quart: make(Family.Quart),
  quint: make(Family.Quint),
  sine: make(Family.Sine),
  expo: make(Family.Expo),
  circ: make(Family.Circ),
  bounce: make(Family.Bounce),
  /** Pulls back before it goes. `with({ overshoot })` sets how far; the default, 1.70158, gives 10%. */
  back: { ...back(), with: back },
  /** Swings ever wider. `with({ period })` sets the length of one swing, 0.3 by default. */
  elastic: { ...elastic(), with: elastic },
}))(family);
