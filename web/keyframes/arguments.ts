// The arguments of `keyframes`, checked and copied.
import { type Ease, toCurve } from '../curves/ease.js';
import { finite, isList, isObject, outOfRange, wrongType } from '../runtime/checks.js';
import { type Argument, Choice, type TimingOptions, readComponents } from '../timeline/extend.js';

const MOST_KEYS = 1_000_000;

/** The way from one key to the next: straight, in one jump, along a spline, or by given tangents. */
export type KeyInterpolation = 'linear' | 'step' | 'smooth' | 'cubic';

/** The velocities with which a key is reached and left. */
export type KeyTangents<Key> =
  | readonly [Key, Key]
  | {
      /** The velocity on reaching the key. */
      readonly in: Key;
      /** The velocity on leaving it. */
      readonly out: Key;
    };

/** The options of `keyframes`, beside those of its builder. */
export interface KeyframesOptions<Key = unknown> extends TimingOptions {
  /** Ascending fractions of the duration, one for each key. They are evenly spaced by default. */
  times?: ArrayLike<number>;
  /** `'linear'` by default. `'smooth'` has no jump in velocity, and `'cubic'` takes `tangents`. */
  interpolation?: KeyInterpolation;
  /** For each key, in the shape of a key: the change that its velocity would make over the whole duration. */
  tangents?: readonly KeyTangents<Key>[] | readonly Key[];
  /** A curve for every interval, or a list with one for each. `ease` bends the whole. */
  easeEach?: Ease | readonly Ease[];
}

/** The same, once checked. */
export interface KeyOptions {
  readonly times?: readonly number[];
  readonly interpolation?: KeyInterpolation;
  readonly tangents?: readonly (readonly unknown[])[];
  readonly easeEach?: Ease | readonly Ease[];
  /** Those of the builder's own that limit the interpolation. */
  readonly around?: unknown;
  readonly space?: string;
}

export function checkKeyCount(keys: unknown, name: string): asserts keys is ArrayLike<unknown> {
  if (!isList(keys)) throw wrongType(name, 'an array', keys);
  if (!keys.length || keys.length > MOST_KEYS)
    throw outOfRange(name, `a list of 1 to ${MOST_KEYS} items`, keys);
}

/** Checks each item of a list. */
function checkEach<T>(list: ArrayLike<unknown>, name: string, check: Argument<T>['check']): T[] {
  const checked: T[] = [];
  for (let index = 0; index < list.length; index++) {
    try {
      checked.push(check(list[index], name));
    } catch (error) {
      // Naming the item only now keeps the loop from building a string for each.
      check(list[index], `${name}[${index}]`);
      throw error;
    }
  }
  return checked;
}

export function keysArgument(key: Argument<unknown>): Argument<unknown[]> {
  return {
    form: { list: key.form },
    check(keys, name) {
      checkKeyCount(keys, name);
      return checkEach(keys, name, (each, where) => key.check(each, where));
    },
  };
}

export const TIMES: Argument<readonly number[]> = {
  form: 'numbers',
  check(given, name) {
    checkKeyCount(given, name);
    const times = checkEach(given, name, (time, where) => finite(time, where, 0, 1));
    const at = times.findIndex((time, index) => index > 0 && time < times[index - 1]);
    if (at < 0) return times;
    throw outOfRange(`${name}[${at}]`, `in ascending order, and so at least ${times[at - 1]}`, times[at]);
  },
};

export const INTERPOLATION = /* @__PURE__ */ new Choice(['linear', 'step', 'smooth', 'cubic']);

function checkEase(ease: unknown, name: string): Ease {
  toCurve(ease, name);
  return ease as Ease;
}

export const EASE_EACH: Argument<Ease | readonly Ease[]> = {
  form: [{ list: 'ease' }, 'ease'],
  check: (ease, name) => (Array.isArray(ease) ? checkEach(ease, name, checkEase) : checkEase(ease, name)),
};

/** Pairs up tangents that are listed as glTF lists them: in, out, in, out and so on. */
export function pairTangents(tangents: unknown, keyCount: number): unknown {
  if (!isList(tangents) || tangents.length !== 2 * keyCount) return tangents;
  return Array.from({ length: keyCount }, (_, key) => [tangents[2 * key], tangents[2 * key + 1]]);
}

export function tangentsArgument(tangent: Argument<unknown>): Argument<unknown[][]> {
  function checkPair(pair: unknown, name: string): unknown[] {
    const sides = isObject(pair) && 'in' in pair ? [pair.in, pair.out] : pair;
    if (!isList(sides) || sides.length !== 2) throw wrongType(name, 'a pair of tangents, [in, out]', pair);
    return [tangent.check(sides[0], `${name}[0]`), tangent.check(sides[1], `${name}[1]`)];
  }
  return {
    form: { list: { list: tangent.form } },
    check(pairs, name) {
      checkKeyCount(pairs, name);
      return checkEach(pairs, name, checkPair);
    },
  };
}

/** Plain numbers, one for each letter, where a key has a range or a length that a tangent has not. */
export function componentsArgument(letters: string): Argument<number[]> {
  return {
    form: { list: 'number' },
    check(value, name) {
      const numbers: number[] = [];
      readComponents(value, name, letters, numbers);
      return numbers;
    },
  };
}

/** Throws unless the options go with each other, and with so many keys. */
export function checkKeyOptions(count: number, options: KeyOptions): void {
  const { times, interpolation = 'linear', tangents, easeEach, around, space } = options;
  const checkLength = (name: string, list: readonly unknown[] | undefined, wanted: number, each: string) => {
    if (list && list.length !== wanted) {
      throw new RangeError(
        `keyframes: ${name} must have a length of ${wanted}, one for each ${each}, but has ${list.length}`,
      );
    }
  };
  checkLength('times', times, count, 'of the keys');
  checkLength('tangents', tangents, count, 'of the keys');
  if (Array.isArray(easeEach)) checkLength('easeEach', easeEach, count - 1, 'interval between the keys');
  if (interpolation === 'cubic' && !tangents) {
    throw new TypeError(
      'keyframes: interpolation "cubic" needs tangents, an in and an out for each key; "smooth" works them out',
    );
  }
  if (tangents && interpolation !== 'cubic')
    throw new TypeError('keyframes: tangents go only with the interpolation "cubic"');
  if (around !== undefined && interpolation !== 'linear' && interpolation !== 'step')
    throw new TypeError(
      'keyframes: around swings from key to key, so its interpolation must be "linear" or "step"',
    );
  if (tangents && space === 'world')
    throw new TypeError(
      'keyframes: tangents cannot be in world space; use "smooth", or the space of the parent',
    );
}
