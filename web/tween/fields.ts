// What a tween finds when it starts: which properties it drives, from what, to what.
import { isList, isObject } from '../runtime/checks.js';
import type { Target } from './stores.js';

/** Users' objects and goals may be anything. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = any;

export const enum Kind {
  /** Left alone: the goal or the property is of no kind that can be tweened. */
  None,
  Number,
  List,
  Color,
  Nested,
  /** A nested quaternion. */
  Turn,
}

export class Field {
  // These three are set by FieldLayout.
  kind = Kind.None;
  /** Where its values lie among the tween's. */
  at = 0;
  /** Where to store them (see stores.ts), or 0 to use the key. */
  place = 0;
  /** Those of a nested object. */
  fields: Field[] | undefined = undefined;
  /** The start and then the values of a list, for an interpolation. */
  list: number[] | undefined = undefined;

  constructor(
    readonly key: string | number,
    readonly start: Loose,
    public goal: Loose,
  ) {}
}

export function isRelative(text: string): boolean {
  return text[0] === '+' || text[0] === '-';
}

/**
 * three.js keeps rotations in private fields behind accessors, and takes colours as text or one number. This
 * restates such a goal in the public numbers of `object`.
 */
function restate(object: Loose, goal: Loose): Loose {
  if (!isObject(goal)) return object?.isColor && goal != null ? (object.clone?.().set(goal) ?? goal) : goal;
  const isEuler = object?.isEuler;
  if (!isEuler && !object?.isQuaternion) return goal;
  let turn: Loose = goal;
  if (goal.clone && (isEuler ? goal.isQuaternion : goal.isEuler)) {
    turn = isEuler ? object.clone().setFromQuaternion(goal) : object.clone().setFromEuler(goal);
  } else if (goal.reorder && goal.order !== object.order) {
    turn = turn.clone().reorder(object.order);
  }
  const [x, y, z, w] = ['x', 'y', 'z', 'w'].map((key) => turn[key] ?? turn[`_${key}`]);
  return '_x' in turn || typeof w === 'number' ? { x, y, z, w } : goal;
}

/** The lists that were put into users' dynamic goals, and for which object. */
let ownersOfLists: WeakMap<object, object> | undefined;

function findList(field: Field, object: Target, dynamicGoals: Loose): void {
  const given: Loose[] = field.goal.slice(ownersOfLists?.get(field.goal) === object ? 1 : 0);
  const resolve = (value: Loose) =>
    typeof value === 'string' ? parseFloat(value) + (isRelative(value) ? Number(field.start) : 0) : value;
  const values = given.map(resolve);
  field.goal = given;
  if (values.some(isNaN)) {
    // An interpolation of the user's own may still make sense of it.
    console.warn(`tweenwarp: the list of values for "${field.key}" holds one that is not a number`);
    field.list = given;
  } else if (values.length) {
    field.list = [field.start, ...values];
    if (!dynamicGoals) return;
    dynamicGoals[field.key] = field.list;
    // Read back, since goals behind a proxy give out a proxy of the list.
    (ownersOfLists ??= new WeakMap()).set(dynamicGoals[field.key], object);
  }
}

/** The field of `object` itself. Start values in `kept` take the place of the object's own. */
export function findFields(
  key: string | number,
  object: Loose,
  given: Loose,
  dynamic: boolean,
  kept?: Map<Field['key'], unknown>,
): Field {
  const fields: Field[] = [];
  const goals = restate(object, given);
  const indexed = isList(object);
  for (const name in goals) {
    const key = indexed && Number(name) >= 0 ? Number(name) : name;
    const goal = goals[key];
    const value = object[key];
    if (isObject(value)) {
      fields.push(findFields(key, value, goal, dynamic));
    } else if (value !== undefined && typeof value !== 'function') {
      const listed = Array.isArray(goal);
      const field = new Field(key, !listed && kept?.has(key) ? kept.get(key) : value, goal);
      if (listed) findList(field, object, dynamic && goals);
      fields.push(field);
    }
  }
  const parent = new Field(key, object, undefined);
  // An array that has grown keeps room to spare, and its copy does not.
  parent.fields = fields.slice();
  return parent;
}

/** A copy of the goals as they were found. */
export function goalsOf(fields: Field[]): Loose {
  return Object.fromEntries(
    fields.map((field) => [field.key, field.fields ? goalsOf(field.fields) : field.goal]),
  );
}

/** Reads dynamic goals again. */
export function followGoals(field: Field, goal: Loose): void {
  if (field.fields) {
    const goals = restate(field.start, goal);
    for (const child of field.fields) followGoals(child, goals?.[child.key]);
  } else {
    field.goal = goal;
    field.list = Array.isArray(goal) && goal.length ? goal : undefined;
  }
}
