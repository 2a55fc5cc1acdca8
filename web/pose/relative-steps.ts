// The steps that move, scale or shear a pose by an amount.
import { isObject, options, wrongType } from '../runtime/checks.js';
import {
  type Amount,
  type Argument,
  Choice,
  type Motion,
  type StepTraits,
  type StepType,
  type TimingOptions,
  stepMotion,
} from '../timeline/extend.js';
import { FACTORS, NUMBER, VECTOR, type Vec3 } from './amounts.js';
import { poseFamily, poseOperation } from './family.js';
import { Channel, scaleKernel, shearKernel, translateKernel } from './generated.js';

export interface TranslateOptions extends TimingOptions {
  from?: Amount<Vec3>;
  /** `'parent'` by default; `'local'` moves along the object's own axes. */
  space?: 'parent' | 'local';
}

export interface ScaleOptions extends TimingOptions {
  from?: Amount<number | Vec3>;
  /** Scales the position about this point as well. */
  pivot?: Amount<Vec3>;
}

const SHEAR_KEYS = ['xy', 'xz', 'yx', 'yz', 'zx', 'zy'] as const;

/** `xy` moves x in proportion to y, and so on. */
export type ShearAmounts = { [Key in (typeof SHEAR_KEYS)[number]]?: Amount<number> };

export const ORIGIN = [0, 0, 0];
export const SPACE = /* @__PURE__ */ new Choice(['parent', 'local']);

/** A run that starts with a jump to `from` cannot go on from where the last one stopped. */
export function relativeTraits({ options }: { readonly options: object }): StepTraits {
  return { accumulates: !('from' in options) };
}

export const TRANSLATE: StepType<Amount<Vec3>, TranslateOptions> = {
  name: 'translate',
  family: poseFamily,
  value: ['offset', VECTOR],
  options: { from: VECTOR, space: SPACE },
  traits: relativeTraits,
  lower({ value, options: { from = ORIGIN, space } }) {
    const local = space === 'local';
    const params = translateKernel.params({
      from: VECTOR.lower(from, 'translate: from'),
      offset: VECTOR.lower(value, 'translate: offset'),
      local,
    });
    const reads = local ? Channel.Orientation : 0;
    return [poseOperation('translate', translateKernel, params, { changes: Channel.Position, reads })];
  },
};

/** Moves by `offset`. */
export function translate(offset: Amount<Vec3>, settings?: TranslateOptions): Motion {
  return stepMotion(TRANSLATE, offset, settings);
}

export const SCALE: StepType<Amount<number | Vec3>, ScaleOptions> = {
  name: 'scale',
  family: poseFamily,
  value: ['factor', FACTORS],
  options: { from: FACTORS, pivot: VECTOR },
  traits: relativeTraits,
  lower({ value, options: { from = 1, pivot } }) {
    const params = scaleKernel.params({
      from: FACTORS.lower(from, 'scale: from'),
      factor: FACTORS.lower(value, 'scale: factor'),
      pivot: VECTOR.lower(pivot ?? ORIGIN, 'scale: pivot'),
      pivots: pivot !== undefined,
    });
    const changes = pivot ? Channel.Scale | Channel.Position : Channel.Scale;
    return [poseOperation('scale', scaleKernel, params, { changes })];
  },
};

/** Multiplies the scale by `factor`. A negative one reflects. */
export function scale(factor: Amount<number | Vec3>, settings?: ScaleOptions): Motion {
  return stepMotion(SCALE, factor, settings);
}

const SHEAR_AMOUNTS: Argument<ShearAmounts> = {
  form: { record: { amount: 'number' }, keys: SHEAR_KEYS },
  check(amounts, name) {
    if (!isObject(amounts)) throw wrongType(name, 'an object such as { xy: 0.5 }', amounts);
    const given = options<ShearAmounts>(amounts, 'shear', SHEAR_KEYS);
    const checked: ShearAmounts = {};
    for (const key of SHEAR_KEYS) {
      if (given[key] !== undefined) checked[key] = NUMBER.check(given[key], `shear: ${key}`);
    }
    return checked;
  },
};

export const SHEAR: StepType<ShearAmounts> = {
  name: 'shear',
  family: poseFamily,
  value: ['amounts', SHEAR_AMOUNTS],
  traits: relativeTraits,
  lower({ value }) {
    const entries = SHEAR_KEYS.flatMap((key) => NUMBER.lower(value[key] ?? 0, `shear: ${key}`));
    const effect = { changes: Channel.Shear, needsMatrix: true };
    return [poseOperation('shear', shearKernel, shearKernel.params({ entries }), effect)];
  },
};

/** Adds to the object's own shear, which then turns with it. */
export function shear(amounts: ShearAmounts, settings?: TimingOptions): Motion {
  return stepMotion(SHEAR, amounts, settings);
}
