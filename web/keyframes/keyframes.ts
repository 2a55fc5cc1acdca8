import { callable, finite, isObject, outOfRange } from '../runtime/checks.js';
import { type Argument, type Motion, type StepType, nodeOf, stepMotion } from '../timeline/extend.js';
import {
  EASE_EACH,
  INTERPOLATION,
  type KeyOptions,
  type KeyframesOptions,
  TIMES,
  checkKeyCount,
  checkKeyOptions,
  componentsArgument,
  keysArgument,
  pairTangents,
  tangentsArgument,
} from './arguments.js';
import { type TangentKind, lowerKeyframes } from './lower.js';

/**
 * The builders that take keys, and their tangents: a key's kind of value, one number, or numbers with these letters.
 * They go by name so that keyframes of one feature do not bring another into an app.
 */
const TANGENTS: Record<string, 'key' | 'multiple' | 'xyzw' | 'rgb' | undefined> = {
  moveTo: 'key',
  rotateTo: 'xyzw',
  scaleTo: 'key',
  colorTo: 'rgb',
  valuesTo: 'key',
  fadeTo: 'multiple',
  translate: 'key',
  rotate: 'multiple',
  scale: 'key',
};

export const takesKeys = (type: StepType): boolean => Object.hasOwn(TANGENTS, type.name);

function tangentsOf(type: StepType, key: Argument<unknown>): [TangentKind, Argument<unknown>] {
  const shape = TANGENTS[type.name] as string;
  if (shape === 'key') return [shape, key];
  if (shape === 'multiple') return [shape, { form: 'number', check: (value, name) => finite(value, name) }];
  return ['numbers', componentsArgument(shape)];
}

function makeType(inner: StepType): StepType<unknown[], KeyOptions> {
  const [, key] = inner.value as NonNullable<StepType['value']>;
  const [tangentKind, tangent] = tangentsOf(inner, key);
  // The first key acts as `from`.
  const own = Object.entries(inner.options ?? {}).filter(([name]) => name !== 'from');
  return {
    name: 'keyframes',
    family: inner.family,
    value: ['keys', keysArgument(key)],
    options: {
      times: TIMES,
      interpolation: INTERPOLATION,
      tangents: tangentsArgument(tangent),
      easeEach: EASE_EACH,
      ...Object.fromEntries(own),
    },
    readsTarget: inner.readsTarget,
    check({ value: keys, options }) {
      checkKeyOptions(keys.length, options);
      if (inner.check) for (const value of keys) inner.check({ type: inner, value, options });
    },
    traits({ value: keys, options }) {
      const traits = inner.traits?.({ type: inner, value: keys[0], options });
      return { ...traits, jumps: traits?.goal, accumulates: false };
    },
    lower: (step, context) => lowerKeyframes(step, context, inner, tangentKind),
  };
}

const types = /* @__PURE__ */ new WeakMap<StepType, StepType<unknown[], KeyOptions>>();

/** The type of the steps that pass through keys of the type `inner`. */
export function keyframesType(inner: StepType): StepType<unknown[], KeyOptions> {
  let type = types.get(inner);
  if (!type) types.set(inner, (type = makeType(inner)));
  return type;
}

/** A builder hands these on, where a function that wraps one, and whose own work would be lost, seldom does. */
const TRIAL_OPTIONS = { at: 'keyframes' };

/** A builder shows its type in the step that it builds. */
function typeOf(builder: (key: unknown, options: object) => unknown, key: unknown): StepType {
  callable(builder, 'keyframes: builder');
  let motion;
  try {
    motion = builder(key, TRIAL_OPTIONS);
  } catch (cause) {
    if (!(cause instanceof TypeError || cause instanceof RangeError)) throw cause;
    const Kind = cause instanceof TypeError ? TypeError : RangeError;
    throw new Kind(`keyframes: keys[0] does not suit the builder: ${cause.message}`, { cause });
  }
  const { step, timing, name } = nodeOf(motion, 'keyframes: what the builder returns');
  const isItself = timing.at === TRIAL_OPTIONS.at;
  if (step && isItself && takesKeys(step.type)) return step.type;
  const wanted = `one of ${Object.keys(TANGENTS).join(', ')}`;
  throw new TypeError(outOfRange('keyframes: builder', wanted, isItself ? name : builder).message);
}

/**
 * One step that passes through `keys`, each being what `builder` takes first. The first key acts as `from`. It takes
 * the builder's own options too: `keyframes(rotate, [0, 1, -1, 0], { axis: [0, 0, 1] })`.
 * @typeParam Builder - The builder of a step that takes keys, such as `moveTo`.
 */
export function keyframes<Builder extends (key: never, options?: never) => Motion>(
  builder: Builder,
  keys: ArrayLike<Parameters<Builder>[0]>,
  options?: Omit<Exclude<Parameters<Builder>[1], undefined>, 'from'> &
    KeyframesOptions<Parameters<Builder>[0]>,
): Motion {
  checkKeyCount(keys, 'keyframes: keys');
  const type = keyframesType(
    typeOf(builder as unknown as (key: unknown, options: object) => unknown, keys[0]),
  );
  const hasTangents = isObject(options) && options.tangents !== undefined;
  const given = hasTangents ? { ...options, tangents: pairTangents(options.tangents, keys.length) } : options;
  return stepMotion(type, keys, given as KeyOptions | undefined);
}
