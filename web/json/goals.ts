// The nested goals of `valuesTo` and `set`.
import { isList, isObject, isTypedArray } from '../runtime/checks.js';
import type { Goal } from '../value/goals.js';
import { type Codec, type Json, TAGS, anyOf, defined, list, nested, record, writeAt } from './codec.js';
import type { Cursor } from './cursor.js';

/** `leaf` is the form of one property's goal. `assigns` is for `set`, which may give a property an object whole. */
export function goalsCodec(name: string, leaf: Codec, assigns: boolean): Codec {
  const goal: Codec = defined(name, () => anyOf([leaf, group]));
  const group = nested('goals', anyOf([record(goal), list(goal)], 'an object or an array'));

  // A step holds its own copy of the goals as `parts`, and the user's object may have changed since.
  function writeParts({ value, parts = [] }: Goal, cursor: Cursor): Json {
    const keys = parts.map(({ path }) => path[path.length - 1]);
    if (isList(value)) return parts.map((part, index) => writePart(index, part, cursor));
    const tag = keys.find((key) => TAGS.includes(key));
    if (tag) throw new TypeError(`a file keeps the key ${tag} for itself; rename the property`);
    return Object.fromEntries(keys.map((key, index) => [key, writePart(key, parts[index], cursor)]));
  }

  function writePart(key: string | number, part: Goal, cursor: Cursor): Json {
    const { value, parts } = part;
    const isWhole = !parts || (assigns && isObject(value) && cursor.targets.has(value));
    return isWhole ? writeAt(key, goal, value, cursor) : cursor.at(key, () => writeParts(part, cursor));
  }

  return { ...group, writes: isObject, write: (goals, cursor) => writeParts(goals as Goal, cursor) };
}

/** `set` assigns the array itself, so it must come back as the same kind. */
export function isFloatArray(value: unknown): boolean {
  return isTypedArray(value) && /^Float(32|64)Array$/.test((value as Float32Array)[Symbol.toStringTag]);
}
