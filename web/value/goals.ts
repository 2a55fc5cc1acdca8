// The nested goals of `valuesTo` and `set`, checked and copied.
import { MAX_DEPTH, finite, isList, isObject, isTypedArray, wrongType } from '../runtime/checks.js';
import { AmountType, type Argument, type Form } from '../timeline/extend.js';
import type { Holder } from './access.js';

/** Each property costs as much as a step of its own. */
const MOST_PROPERTIES = 20_000;

/** Larger numbers stand for other values; see property-output.ts. */
export const NUMBER = /* @__PURE__ */ new AmountType<number>({
  form: 'number',
  width: 1,
  strides: [1],
  read: (value, name, out, at) => (out[at] = finite(value, name, -1e270, 1e270)),
});

/** The goal for one property, or for a whole target. Whether it is used whole or part by part can depend on the target. */
export interface Goal {
  readonly path: readonly string[];
  readonly value: unknown;
  readonly parts?: readonly Goal[];
}

export interface Goals extends Goal {
  /** How many more properties there is room for. */
  readonly room: number;
}

function isPlain(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  return !prototype || !Object.getPrototypeOf(prototype);
}

/** Numbers, lists of them, and what three.js and PixiJS make of them: vectors, colours, matrices. */
function isNumeric(value: unknown): boolean {
  if (!isObject(value)) return typeof value === 'number';
  return isList(value) ? typeof value[0] === 'number' : 'equals' in value;
}

/** Of a class's instance, only the numbers count, and an Euler's order if it `assigns`. `_x` stands for the accessor `x`. */
function keysOf(goal: Holder, assigns: boolean): string[] {
  const keys = Object.keys(goal);
  if (isPlain(goal) || isList(goal)) return keys;
  const counts = (key: string) => isNumeric(goal[key]) || (assigns && key === 'order');
  return keys.map((key) => key.replace(/^_/, '')).filter(counts);
}

/** Copies the goals of one step, within the limit on their number. */
export class GoalCopier {
  constructor(
    private readonly stepName: string,
    /** The goals are values to assign, and not numbers to blend toward. */
    private readonly assigns: boolean,
    public room = MOST_PROPERTIES,
  ) {}

  /** The goals for the properties or items of `value`. */
  split(value: Holder, path: readonly string[]): Goal[] {
    // The keys of a huge list are not even listed.
    const keys = isList(value) && value.length > this.room ? undefined : keysOf(value, this.assigns);
    this.room -= keys?.length ?? Infinity;
    if (!keys || this.room < 0 || path.length > MAX_DEPTH) {
      throw new RangeError(
        `${this.stepName}: the goals must hold no cycle, and at most ${MOST_PROPERTIES} properties nested ${MAX_DEPTH} deep`,
      );
    }
    return keys.map((key) => this.copy(value[key], [...path, key]));
  }

  private copy(value: unknown, path: string[]): Goal {
    const { assigns } = this;
    const name = `${this.stepName}: ${path.join('.')}`;
    if (path.at(-1) === '__proto__') throw new TypeError(`${name} cannot be animated`);
    const splits =
      isObject(value) && !isTypedArray(value) && (!assigns || isPlain(value) || isNumeric(value));
    if (splits) return { path, value, parts: this.split(value, path) };
    return { path, value: assigns ? value : NUMBER.check(value, name) };
  }
}

export class GoalsArgument implements Argument<Goals> {
  readonly form: Form;

  constructor(
    private readonly stepName: string,
    private readonly assigns: boolean,
  ) {
    this.form = assigns ? 'values' : 'goals';
  }

  check(value: unknown, name: string): Goals {
    if (!isObject(value)) throw wrongType(name, 'an object such as { opacity: 0 }', value);
    const copier = new GoalCopier(this.stepName, this.assigns);
    const parts = copier.split(value, []);
    return { path: [], value, parts, room: copier.room };
  }
}
