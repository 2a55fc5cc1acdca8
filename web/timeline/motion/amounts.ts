// Amounts: the arguments that may differ from instance to instance, and how they become a kernel's params.
import { finite, isList, isObject, isTypedArray, outOfRange, wrongType } from '../../runtime/checks.js';
import type { ByInstance, Selection } from '../instances/selection.js';
import type { Argument, Form } from './arguments.js';

type FlatArray = ArrayLike<number> & ArrayBufferView;

/** One value for all instances, a function called once for each, or a flat typed array of all their values. */
export type Amount<T> = T | ByInstance<T> | (ArrayLike<number> & ArrayBufferView);

export type Numbers = number[] | Float64Array;

/** How to read one kind of value. */
export interface Reader {
  /** What one instance's value looks like; see `Argument`. */
  readonly form: Form;
  /** The numbers that it becomes. */
  readonly width: number;
  /** The numbers that it may take up in a flat typed array, in order of preference. */
  readonly strides: readonly number[];
  /** The properties that it reads of a value that is an object. */
  readonly keys?: readonly string[];
  /** `width` finite numbers are taken as they are, so a typed array of them needs no reading. */
  readonly verbatim?: boolean;
  /** If a value may leave some of its numbers out: a bit for each one that a checked value names. */
  partsOf?(value: unknown): number;
  /** Every instance must name the same ones. */
  readonly sameParts?: boolean;
  /** Writes `width` numbers at `at`, or throws an error that names `name`. */
  read(value: unknown, name: string, out: Numbers, at: number): void;
}

/** A kernel's argument: a number for all instances, or an amount that differs by instance and stands for several. */
export type Param = number | PerInstance;

/** Reads an array of as many numbers as `keys` has letters, or an object with those letters as keys. */
export function readComponents(value: unknown, name: string, keys: string, out: Numbers, at = 0): void {
  const isArray = isList(value);
  if (isArray ? value.length !== keys.length : !isObject(value)) {
    const wanted = `${keys.length} numbers: an array or { ${[...keys].join(', ')} }`;
    throw isArray ? outOfRange(name, wanted, value) : wrongType(name, wanted, value);
  }
  for (let index = 0; index < keys.length; index++) {
    const component = isArray ? value[index] : (value as Record<string, unknown>)[keys[index]];
    out[at + index] = Number.isFinite(component)
      ? (component as number)
      : finite(component, `${name}.${keys[index]}`);
  }
}

function allFinite(numbers: ArrayLike<number>): boolean {
  for (let index = 0; index < numbers.length; index++) if (!Number.isFinite(numbers[index])) return false;
  return true;
}

const allParts = ({ width }: Reader) => (1 << width) - 1;

/** Called at each play with its target. What it returns may change each instance's numbers, once they have been read. */
export type Adjuster = (target: object) => (out: Float64Array, at: number, index: number) => void;

const impliedFunctions = /* @__PURE__ */ new WeakSet<object>();

/** Marks a function of the index as a step's own, and not one that a user has given. */
export function implied<T>(valueAt: ByInstance<T>): ByInstance<T> {
  impliedFunctions.add(valueAt);
  return valueAt;
}

/** An amount that differs by instance. */
export class PerInstance {
  /** The numbers that each instance has. */
  readonly width: number;
  /** A bit for each of those that any instance named when `values` was last called. Until then, all are set. */
  parts: number;

  constructor(
    private readonly source: ByInstance<unknown> | FlatArray,
    private readonly name: string,
    private readonly reader: Reader,
    private readonly adjuster?: Adjuster,
  ) {
    this.width = reader.width;
    this.parts = allParts(reader);
  }

  /** Whether a user's function of the index gives it. */
  get byIndex(): boolean {
    return typeof this.source === 'function' && !impliedFunctions.has(this.source);
  }

  /** `width` checked numbers for each selected instance in turn. It is called once a play. */
  values(selection: Selection, target: object): ArrayLike<number> {
    const { source, name, reader, width } = this;
    const { count, size } = selection;
    const isFlat = typeof source !== 'function';
    const adjust = this.adjuster?.(target);
    if (
      isFlat &&
      !adjust &&
      reader.verbatim &&
      source.length === width * count &&
      !selection.only &&
      allFinite(source)
    ) {
      this.parts = allParts(reader);
      return source;
    }
    let parts = 0;
    const valueAt = isFlat ? this.slicer(source, count) : source;
    const out = new Float64Array(size * width);
    for (let place = 0; place < size; place++) {
      const index = selection.indexAt(place);
      const value = valueAt(index, count);
      try {
        reader.read(value, name, out, place * width);
      } catch {
        // Naming the instance only now keeps the loop from building a string for each.
        reader.read(value, `${name} of instance ${index}`, out, place * width);
      }
      adjust?.(out, place * width, index);
      if (!reader.partsOf) continue;
      const own = reader.partsOf(value);
      if (reader.sameParts && parts && own !== parts)
        throw outOfRange(
          `${name} of instance ${index}`,
          'for the same axes as the instances before it',
          value,
        );
      parts |= own;
    }
    this.parts = parts || allParts(reader);
    return out;
  }

  /** Gives each instance its part of a flat array. One that holds a single value serves them all. */
  private slicer(flat: FlatArray, count: number): ByInstance<unknown> {
    const { strides } = this.reader;
    const stride = strides.find((stride) => flat.length === stride * count);
    if (stride === 1) return (index) => flat[index];
    if (stride) {
      const part = Array<number>(stride).fill(0);
      return (index) => {
        for (let column = 0; column < stride; column++) part[column] = flat[index * stride + column];
        return part;
      };
    }
    if (flat.length > 1 && strides.includes(flat.length)) return () => flat;
    const lengths = strides.map((stride) => stride * count).join(' or ');
    const name = `${this.name}: the typed array’s length`;
    const which =
      count === 1
        ? 'one object (for its parts, play on points(cloud) or instances(mesh))'
        : `${count} instances`;
    throw outOfRange(name, `${lengths}, for ${which}`, flat.length);
  }
}

/** Room for a reader to write to when only its errors matter. */
const discarded: number[] = [];

/** One kind of amount, such as a vector or an angle. */
export class AmountType<T> implements Argument<Amount<T>> {
  readonly form: Form;

  constructor(readonly reader: Reader) {
    this.form = { amount: reader.form };
  }

  check(value: unknown, name: string): Amount<T> {
    if (typeof value === 'function') return value as ByInstance<T>;
    if (isTypedArray(value)) return (value as Float64Array).slice();
    this.reader.read(value, name, discarded, 0);
    if (!isObject(value)) return value as T;
    if (Array.isArray(value)) return value.slice() as T;
    const copy: Record<string, unknown> = {};
    for (const key of this.reader.keys ?? []) if (key in value) copy[key] = value[key];
    return copy as T;
  }

  /** The params for an amount that has been checked. Errors in what a function gives will name `name`. */
  lower(amount: Amount<T>, name: string, adjuster?: Adjuster): Param[] {
    const { reader } = this;
    if (typeof amount === 'function' || isTypedArray(amount))
      return [new PerInstance(amount as ByInstance<T> | FlatArray, name, reader, adjuster)];
    if (adjuster)
      return [
        new PerInstance(
          implied(() => amount),
          name,
          reader,
          adjuster,
        ),
      ];
    const numbers = Array<number>(reader.width);
    reader.read(amount, name, numbers, 0);
    return numbers;
  }
}
