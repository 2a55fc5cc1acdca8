// Turns a builder's argument, which may differ by instance, into a kernel's params.
import { finite, isList, isObject, isTypedArray, outOfRange, wrongType } from '../../runtime/checks.js';
import type { ByInstance } from '../instances/selection.js';
import type { Param } from './step.js';

/** One value for all instances, a function called once for each, or a flat typed array of all their values. */
export type Amount<T> = T | ByInstance<T> | (ArrayLike<number> & ArrayBufferView);

/** How to read one kind of value. */
export interface Reader {
  /** The numbers that it becomes. */
  readonly width: number;
  /** The numbers that it may take up in a flat typed array, in order of preference. */
  readonly strides: readonly number[];
  /** `width` finite numbers are taken as they are, so a typed array of them needs no reading. */
  readonly verbatim?: boolean;
  /** Writes `width` numbers at `at`, or throws an error that names `name`. */
  read(value: unknown, name: string, out: number[] | Float64Array, at: number): void;
}

/** Reads an array of as many numbers as `keys` has, or an object with those keys. */
export function readComponents(
  value: unknown,
  name: string,
  keys: string,
  out: number[] | Float64Array,
  at = 0,
): void {
  const isArray = isList(value);
  if (isArray ? value.length !== keys.length : !isObject(value)) {
    throw (isArray ? outOfRange : wrongType)(
      name,
      `${keys.length} numbers: an array or { ${[...keys].join(', ')} }`,
      value,
    );
  }
  for (let index = 0; index < keys.length; index++) {
    const component = (value as Record<PropertyKey, number>)[isArray ? index : keys[index]];
    out[at + index] = Number.isFinite(component) ? component : finite(component, `${name}.${keys[index]}`);
  }
}

function uniform(value: unknown, name: string, reader: Reader): number[] {
  const params: number[] = [];
  reader.read(value, name, params, 0);
  return params;
}

/** `valueAt` for a flat array, or none if its length does not suit `count` instances. */
function flatValues(
  flat: ArrayLike<number>,
  count: number,
  { strides }: Reader,
): ByInstance<unknown> | undefined {
  const stride = strides.find((stride) => flat.length === stride * count);
  if (stride === 1) return (index) => flat[index];
  if (!stride) return flat.length > 1 && strides.includes(flat.length) ? () => flat : undefined;
  const one = Array<number>(stride).fill(0);
  return (index) => {
    for (let column = 0; column < stride; column++) one[column] = flat[index * stride + column];
    return one;
  };
}

function allFinite(numbers: ArrayLike<number>): boolean {
  for (let index = 0; index < numbers.length; index++) if (!Number.isFinite(numbers[index])) return false;
  return true;
}

export function amount(value: unknown, name: string, reader: Reader): Param[] {
  if (typeof value !== 'function' && !isTypedArray(value)) return uniform(value, name, reader);
  // A copy, since a motion is immutable.
  const source =
    typeof value === 'function' ? (value as ByInstance<unknown>) : (value as Float64Array).slice();
  const { width, strides } = reader;
  const values: Exclude<Param, number>['values'] = (selection) => {
    const { count, size } = selection;
    if (
      reader.verbatim &&
      typeof source !== 'function' &&
      source.length === width * count &&
      !selection.only &&
      allFinite(source)
    ) {
      return source;
    }
    const valueAt = typeof source === 'function' ? source : flatValues(source, count, reader);
    if (!valueAt) {
      const lengths = strides.map((stride) => stride * count).join(' or ');
      throw outOfRange(
        `${name}: the typed array’s length`,
        `${lengths}, for ${count} instances`,
        source.length,
      );
    }
    const out = new Float64Array(size * width);
    for (let place = 0; place < size; place++) {
      const index = selection.indexAt(place);
      const one = valueAt(index, count);
      try {
        reader.read(one, name, out, place * width);
      } catch {
        // Naming the instance only now keeps the loop from building a string for each.
        reader.read(one, `${name} of instance ${index}`, out, place * width);
      }
    }
    return out;
  };
  return [{ width, values }];
}
