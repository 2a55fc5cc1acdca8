// Writes a curve as CSS's linear(): samples it, more closely where it bends or jumps, and keeps only the
// samples that a straight line cannot pass near enough.
import { MAX_NODES } from '../runtime/checks.js';
import { toFunction } from './ease.js';
import { whileInCore } from './tree.js';
import type { Ease } from './types.js';

// Positions are whole billionths, so that each is sampled exactly where it is written.
const END = 1e9;
const CELL = 1e6;
// With the rounding of values, these add up to less than 1e-3.
const SAMPLING_ERROR = 8e-5;
const LINE_ERROR = 7e-4;

function writeLinear(f: (t: number) => number): string {
  let [x, y] = [0, f(0)];
  // The last stop written, and the slopes from it that pass near every sample since.
  let [stopX, stopY, least, most] = [x, y, -Infinity, Infinity];
  let text = `linear(${+y.toFixed(4)}`;
  let samples = 0;

  const advance = (nextX: number, nextY: number): void => {
    if (++samples > MAX_NODES * 10) throw new RangeError('toCss: the curve is too jagged to write');
    // Off centre, since the middle of an evenly stepped or swinging stretch lies on its chord.
    const probeX = Math.round(x + (nextX - x) * 0.4);
    if (probeX > x) {
      const probeY = f(probeX / END);
      if (Math.abs(y + ((nextY - y) * (probeX - x)) / (nextX - x) - probeY) > SAMPLING_ERROR) {
        advance(probeX, probeY);
        return advance(nextX, nextY);
      }
    }
    const slope = (nextY - stopY) / (nextX - stopX);
    if (slope < least || slope > most) {
      text += `, ${+y.toFixed(4)} ${(x * 100) / END}%`;
      [stopX, stopY, least, most] = [x, y, -Infinity, Infinity];
    }
    [x, y] = [nextX, nextY];
    least = Math.max(least, (y - LINE_ERROR - stopY) / (x - stopX));
    most = Math.min(most, (y + LINE_ERROR - stopY) / (x - stopX));
  };

  while (x < END) advance(x + CELL, f((x + CELL) / END));
  return `${text}, ${+y.toFixed(4)})`;
}

/** A CSS `linear()` that is within 0.001 of the curve. */
export function toCss(curve: Ease): string {
  const f = toFunction(curve, 'toCss: curve');
  return whileInCore(f, () => writeLinear(f));
}
