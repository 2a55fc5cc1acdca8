// `valuesTo` and `set`: a nested goal becomes one step for each property in it.
import { MAX_DEPTH, finite, isList, isObject, isTypedArray, options, wrongType } from '../runtime/checks.js';
import {
  type ByInstance,
  type Motion,
  type Param,
  type Reader,
  type StepFamily,
  type TimingOptions,
  amount,
  firstMember,
  stepMotion,
  stepOptions,
} from '../timeline/extend.js';
import type { Holder } from './access.js';
import { encode, isMixable } from './property-output.js';
import { type PropertyStep, propertyFamily } from './property-family.js';
import { holdersOf } from './targets.js';

/** Goals, nested as the target's properties are: numbers, functions, lists, or values such as a `Vector3`. */
export type ValueGoals = { readonly [key: string]: number | ByInstance<number> | ValueGoals } | object;

/** Each property costs as much as a step of its own. */
const MOST_PROPERTIES = 20_000;

const NUMBER: Reader = {
  width: 1,
  strides: [1],
  read: (value, name, out, at) => (out[at] = finite(value, name, -1e270, 1e270)),
};

/** A copy of a goal. Whether it is used whole or part by part can depend on the target. */
interface Goal {
  readonly path: string[];
  readonly value: unknown;
  readonly parts?: Goal[];
  readonly params: Param[];
}

const isPlain = (value: object) => !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value);
/** Numbers, lists of them, and what three.js and PixiJS make of them: vectors, colours, matrices. */
const isNumeric = (value: unknown): boolean =>
  typeof value === 'number' ||
  (isObject(value) && (isList(value) ? typeof value[0] === 'number' : 'equals' in value));

/** Of a class's instance, only the numbers count, and `_x` stands for the accessor `x`. */
function keysOf(goal: Holder): string[] {
  const keys = Object.keys(goal);
  if (isPlain(goal) || isList(goal)) return keys;
  return keys.map((key) => key.replace(/^_/, '')).filter((key) => isNumeric(goal[key]));
}

function propertyMotion(name: string, goals: unknown, timing: TimingOptions): Motion {
  const assigns = name === 'set';
  let room = MOST_PROPERTIES;
  function copy(value: unknown, path: string[]): Goal {
    const label = `${name}: ${path.join('.')}`;
    if (path[path.length - 1] === '__proto__') throw new TypeError(`${label} cannot be animated`);
    const isFlat = isTypedArray(value) && path.length;
    const splits =
      isObject(value) && !isFlat && (!assigns || !path.length || isPlain(value) || isNumeric(value));
    return {
      path,
      parts: splits ? split(value, path) : undefined,
      params: assigns ? [encode(value)] : splits ? [] : amount(value, label, NUMBER),
      value: isFlat && !assigns ? (value as Float32Array).slice() : value,
    };
  }
  function split(value: Holder, path: string[]): Goal[] {
    const keys = isList(value) && value.length > room ? undefined : keysOf(value);
    if (!keys || (room -= keys.length) < 0 || path.length > MAX_DEPTH) {
      throw new RangeError(
        `${name}: the goals must hold no cycle, and at most ${MOST_PROPERTIES} properties nested ${MAX_DEPTH} deep`,
      );
    }
    return keys.map((key) => copy(value[key], [...path, key]));
  }
  if (!isObject(goals)) throw wrongType(`${name}: goals`, 'an object such as { opacity: 0 }', goals);
  const root = copy(goals, []);
  const roomForTypedArrays = room;

  /**
   * `families` are those of the motion's steps on the target, whose first member is `member`. `holders` are what that
   * has at the goal's path: several, if the path leads through an array such as a mesh's materials.
   */
  function stepsFor(
    { path, value, parts, params }: Goal,
    holders: unknown[],
    member: object,
    families: ReadonlySet<StepFamily>,
  ): PropertyStep[] {
    const [found] = holders;
    if (!assigns && isTypedArray(value) && isObject(found)) parts ??= split(value as unknown as Holder, path);
    const fits = isObject(found) && (!isList(value) || found.length === value.length);
    if (!parts || (assigns && path.length && !fits)) {
      const family = propertyFamily(path, assigns && typeof found !== 'number');
      return [{ name, family, params, value, changes: 1, absolute: true }];
    }
    const keyOf = (part: Goal) => part.path[path.length];
    if (fits && parts.every((part) => keyOf(part) in found && (!assigns || isMixable(part.value)))) {
      const goalsFor = ([...keys]: string) =>
        parts.every((part) => keys.includes(keyOf(part)))
          ? keys.map((key) => parts.find((part) => keyOf(part) === key)?.params[0])
          : undefined;
      for (const family of families) {
        const standIn = family.standIn?.(member, holders, goalsFor);
        if (standIn) return [{ name, family, changes: 1, absolute: true, ...standIn }];
      }
    }
    return parts.flatMap((part) => {
      const key = keyOf(part);
      const inner = holders
        .flatMap((holder) => holdersOf(holder, key))
        .map((holder) => (holder as Holder | undefined)?.[key]);
      return stepsFor(part, inner, member, families);
    });
  }
  let resolved: PropertyStep[] = [];
  const step: PropertyStep = {
    name,
    family: propertyFamily([]),
    absolute: true,
    resolve(target, families) {
      room = roomForTypedArrays;
      const member = firstMember(target) as object;
      const steps = stepsFor(root, [member], member, families);
      const same =
        steps.length === resolved.length &&
        steps.every(({ family }, index) => family === resolved[index].family);
      return same ? resolved : (resolved = steps);
    },
  };
  return stepMotion(step, timing);
}

/**
 * Blends any nested numbers of the target to `goals`, from whatever they are:
 * `valuesTo({ material: { opacity: 0 } })`. Each number may be a function `(index, count) => number`.
 */
export function valuesTo(goals: ValueGoals, timing?: TimingOptions): Motion {
  return propertyMotion('valuesTo', goals, stepOptions(timing, 'valuesTo'));
}

/** Assigns any nested values when playback reaches it, and puts the old ones back when it goes before it. */
export function set(values: object, timing?: Pick<TimingOptions, 'delay'>): Motion {
  return propertyMotion('set', values, { ...options(timing, 'set', ['delay']), duration: 0, ease: 'linear' });
}
