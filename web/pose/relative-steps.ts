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
import { type Axes, FACTORS, NUMBER, OFFSET, POINT, type Point, axesNamedBy, byAxes } from './amounts.js';
import { poseFamily, poseOperation } from './family.js';
import { Channel, scaleKernel, shearKernel, translateKernel } from './generated.js';

/** The options of `translate`. */
export interface TranslateOptions extends TimingOptions {
  /** The offset that it starts with; none by default. */
  from?: Amount<Axes>;
  /** `'parent'` by default; `'local'` moves along the object's own axes. */
  space?: 'parent' | 'local';
}

/** The options of `scale`. */
export interface ScaleOptions extends TimingOptions {
  /** The factor that it starts with; 1 by default. */
  from?: Amount<number | Axes>;
  /** Scales the position about this point as well. */
  pivot?: Amount<Point>;
}

const SHEAR_KEYS = ['xy', 'xz', 'yx', 'yz', 'zx', 'zy'] as const;

/** How far each axis leans along another. Those left out are 0. */
export type ShearAmounts = {
  /** Moves x in proportion to y. */
  xy?: Amount<number>;
  /** Moves x in proportion to z. */
  xz?: Amount<number>;
  /** Moves y in proportion to x. */
  yx?: Amount<number>;
  /** Moves y in proportion to z. */
  yz?: Amount<number>;
  /** Moves z in proportion to x. */
  zx?: Amount<number>;
  /** Moves z in proportion to y. */
  zy?: Amount<number>;
};

export const ORIGIN = [0, 0, 0];
const NO_AXES = {};
export const SPACE = /* @__PURE__ */ new Choice(['parent', 'local']);

/** A run that starts with a jump to `from` cannot go on from where the last one stopped. */
export function relativeTraits({ options }: { readonly options: object }): StepTraits {
  return { accumulates: !('from' in options) };
}

export const TRANSLATE: StepType<Amount<Axes>, TranslateOptions> = {
  name: 'translate',
  family: poseFamily,
  value: ['offset', OFFSET],
  options: { from: OFFSET, space: SPACE },
  traits: relativeTraits,
  lower({ value, options }) {
    const local = options.space === 'local';
    const from = OFFSET.lower(options.from ?? ORIGIN, 'translate: from');
    const offset = OFFSET.lower(value, 'translate: offset');
    const params = translateKernel.params({ from, offset, local });
    const operation = (changes: number, reads = 0) =>
      poseOperation('translate', translateKernel, params, { changes, reads });
    // One of the object's own axes may point anywhere.
    if (local) return [operation(Channel.Position, Channel.Orientation)];
    const along = (axes: number) => operation(axes * Channel.PositionX);
    return [byAxes(along, axesNamedBy(value, offset), axesNamedBy(options.from ?? NO_AXES, from))];
  },
};

/** Moves by `offset`. */
export function translate(offset: Amount<Axes>, settings?: TranslateOptions): Motion {
  return stepMotion(TRANSLATE, offset, settings);
}

export const SCALE: StepType<Amount<number | Axes>, ScaleOptions> = {
  name: 'scale',
  family: poseFamily,
  value: ['factor', FACTORS],
  options: { from: FACTORS, pivot: POINT },
  traits: relativeTraits,
  lower({ value, options }) {
    const pivots = options.pivot !== undefined;
    const from = FACTORS.lower(options.from ?? 1, 'scale: from');
    const factor = FACTORS.lower(value, 'scale: factor');
    const pivot = POINT.lower(options.pivot ?? ORIGIN, 'scale: pivot');
    const params = scaleKernel.params({ from, factor, pivot, pivots });
    const firstAxis = pivots ? Channel.ScaleX | Channel.PositionX : Channel.ScaleX;
    const operation = (axes: number) =>
      poseOperation('scale', scaleKernel, params, { changes: axes * firstAxis });
    return [byAxes(operation, axesNamedBy(value, factor), axesNamedBy(options.from ?? NO_AXES, from))];
  },
};

/** Multiplies the scale by `factor`. A negative one reflects. */
export function scale(factor: Amount<number | Axes>, settings?: ScaleOptions): Motion {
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
