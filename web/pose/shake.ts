import { positive, whole } from '../runtime/checks.js';
import { coreWith } from '../runtime/core.js';
import { shakePart } from '../runtime/parts.js';
import {
  type Amount,
  type Motion,
  type StepType,
  type TimingOptions,
  implied,
  stepMotion,
} from '../timeline/extend.js';
import { type Axes, NUMBER, numberOrAxes } from './amounts.js';
import { poseFamily, poseOperation } from './family.js';
import { Channel, shakeKernel } from './generated.js';

/** The options of `shake`. */
export interface ShakeOptions extends TimingOptions {
  /** Changes of course in a second: 20 by default. */
  frequency?: number;
  /** A whole number that chooses the noise: 0 by default. */
  seed?: number;
}

/** The kernel counts them in 31 bits. */
const MOST_POINTS = 1e9;

const REACH = /* @__PURE__ */ numberOrAxes(false, 0);

export const SHAKE: StepType<Amount<number | Axes>, ShakeOptions> = {
  name: 'shake',
  family: poseFamily,
  value: ['amount', REACH],
  options: {
    frequency: { form: 'number', check: positive },
    seed: { form: 'number', check: (seed, name) => whole(seed, name, -Infinity) },
  },
  traits: () => ({ accumulates: true }),
  lower({ value, options: { frequency = 20, seed = 0 } }, _context, duration = 0) {
    coreWith(shakePart);
    const params = shakeKernel.params({
      reach: REACH.lower(value, 'shake: amount'),
      instance: NUMBER.lower(
        implied((index) => index),
        'shake: index',
      ),
      pointCount: Math.min((frequency * duration) / 1000, MOST_POINTS),
      seed: seed >>> 0,
    });
    return [poseOperation('shake', shakeKernel, params, { changes: Channel.Position })];
  },
};

/**
 * Adds smooth noise to the position, no further than `amount`: one distance, or one for each axis named. It starts from
 * rest, and dies away to nothing. Each instance has noise of its own.
 */
export function shake(amount: Amount<number | Axes>, settings?: ShakeOptions): Motion {
  return stepMotion(SHAKE, amount, settings);
}
