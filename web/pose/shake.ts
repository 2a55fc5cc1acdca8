import { finite, isObject, positive, whole } from '../runtime/checks.js';
import { coreWith } from '../runtime/core.js';
import { shakePart } from '../runtime/parts.js';
import {
  type Amount,
  AmountType,
  type Motion,
  type StepType,
  type TimingOptions,
  implied,
  readComponents,
  stepMotion,
} from '../timeline/extend.js';
import { NUMBER, type Vec3 } from './amounts.js';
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

const REACH = /* @__PURE__ */ new AmountType<number | Vec3>({
  form: ['number', 'vector'],
  width: 3,
  strides: [1, 3],
  keys: ['x', 'y', 'z'],
  read(value, name, out, at) {
    if (isObject(value)) readComponents(value, name, 'xyz', out, at);
    else out[at] = out[at + 1] = out[at + 2] = finite(value, name);
  },
});

export const SHAKE: StepType<Amount<number | Vec3>, ShakeOptions> = {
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
 * Adds smooth noise to the position, no further than `amount`: one distance, or one for each axis. It starts from
 * rest, and dies away to nothing. Each instance has noise of its own.
 */
export function shake(amount: Amount<number | Vec3>, settings?: ShakeOptions): Motion {
  return stepMotion(SHAKE, amount, settings);
}
