// Measures any function by sampling it.
import { toFunction } from './ease.js';
import { isCurve, whileInCore } from './tree.js';
import { HAIR } from './table.js';
import type { CurveAnalysis, Ease } from './types.js';

type Sampled = (t: number) => number;

const CELLS = 4096;
const DIFFERENCE_STEP = 1e-6;

function within(t: number, margin: number): number {
  return Math.min(Math.max(t, margin), 1 - margin);
}

/** The largest value of f on [margin, 1 − margin]: the best of a grid, and then ever closer to it. */
export function largest(f: Sampled, margin: number): number {
  let best = -Infinity;
  let bestAt = 0;
  const visit = (t: number) => {
    const value = f(within(t, margin));
    if (value <= best) return;
    best = value;
    bestAt = t;
  };
  for (let i = 0; i <= CELLS; i++) visit(i / CELLS);
  for (let step = 1 / CELLS; step > 1e-12; step /= 2) {
    visit(bestAt - step);
    visit(bestAt + step);
  }
  return best;
}

/** The gentler of the differences to either side, so that a jump does not count as a slope. */
function estimateVelocity(f: Sampled, t: number): number {
  const [before, after] = [-DIFFERENCE_STEP, DIFFERENCE_STEP].map((step) =>
    within(t + step, HAIR) === t + step ? (f(t + step) - f(t)) / step : Infinity,
  );
  return Math.abs(before) < Math.abs(after) ? before : after;
}

/** Aitken's extrapolation to the end tells a jump from a steep root such as t to the power of 0.1. */
function jump(f: Sampled, end: number, inward: number): number {
  const [a, b, c] = [1, 16, 256].map((hairs) => f(end + inward * hairs * HAIR));
  const ratio = (c - b) / (b - a);
  const distance = Math.abs(f(end) - (ratio > 1.01 ? a - (b - a) / (ratio - 1) : a));
  return distance > 1e-12 ? distance : 0;
}

function measure(f: Sampled): CurveAnalysis {
  const velocity = isCurve(f) ? f.velocity : (t: number) => estimateVelocity(f, t);
  const range = (g: Sampled) => [0 - largest((t) => -g(t), HAIR), largest(g, HAIR)];
  const [min, max] = range(f);
  const [minVelocity, maxVelocity] = range(velocity);
  const [start, end] = [f(0), f(1)];
  const noise = 1e-13 * Math.max(1, -min, max);
  let rises = maxVelocity * DIFFERENCE_STEP > noise;
  let falls = minVelocity * DIFFERENCE_STEP < -noise;
  for (let i = 0, last = start; i <= CELLS + 1; i++) {
    const value = i > CELLS ? end : f(within(i / CELLS, HAIR));
    rises ||= value > last + noise;
    falls ||= value < last - noise;
    last = value;
  }
  return {
    start,
    end,
    startJump: jump(f, 0, 1),
    endJump: jump(f, 1, -1),
    min,
    max,
    minVelocity,
    maxVelocity,
    monotonic: !(rises && falls),
  };
}

/** Measures a curve or any function: its ends and the jumps there, its range, and its velocity. */
export function analyze(curve: Ease): CurveAnalysis {
  const f = toFunction(curve, 'analyze: curve');
  return whileInCore(f, () => measure(f));
}
