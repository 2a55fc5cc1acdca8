// Argument checks. Each error names the argument, the value and what would have been right.

export const MAX_INSTANCES = 4_194_304;
export const MAX_NODES = 200_000;
export const MAX_DEPTH = 256;

type NumberArray = ArrayLike<number> & ArrayBufferView;

export function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Unlike `instanceof`, this holds for arrays from another realm: an iframe, or Jest's sandbox. */
export function isTypedArray(value: unknown): value is NumberArray {
  return ArrayBuffer.isView(value) && 'length' in value;
}

export function isFloat32Array(value: unknown): value is Float32Array {
  return isTypedArray(value) && (value as Float32Array)[Symbol.toStringTag] === 'Float32Array';
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || isTypedArray(value);
}

/** A short description of any value, for an error message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (!isObject(value)) return String(value);
  const kind = value.constructor?.name ?? 'Object';
  if (!isList(value)) return kind === 'Object' ? `{ ${Object.keys(value).slice(0, 6).join(', ')} }` : kind;
  if (value.length > 4) return `${kind}(${value.length})`;
  return `[${Array.from(value, (item) => (isObject(item) ? '…' : show(item))).join(', ')}]`;
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, but is ${show(value)}`);
}

export function outOfRange(name: string, wanted: string, value: unknown): RangeError {
  return new RangeError(`${name} must be ${wanted}, but is ${show(value)}`);
}

/** A finite number from `least` to `most`. */
export function finite(value: unknown, name: string, least = -Infinity, most = Infinity): number {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= least && value <= most) return value;
  throw outOfRange(name, most < Infinity ? `from ${least} to ${most}` : `at least ${least}`, value);
}

export function positive(value: unknown, name: string): number {
  if (finite(value, name) > 0) return value as number;
  throw outOfRange(name, 'greater than 0', value);
}

export function whole(value: unknown, name: string, least = 0, most = Infinity): number {
  if (Number.isInteger(finite(value, name, least, most))) return value as number;
  throw outOfRange(name, 'a whole number', value);
}

export function flag(value: unknown, name: string, fallback = false): boolean {
  if (value === undefined || typeof value === 'boolean') return value ?? fallback;
  throw wrongType(name, 'true or false', value);
}

export function text(value: unknown, name: string): string {
  if (typeof value === 'string') return value;
  throw wrongType(name, 'a string', value);
}

export function callable<T>(value: T, name: string): T {
  if (typeof value === 'function') return value;
  throw wrongType(name, 'a function', value);
}

export function oneOf<const T>(value: unknown, name: string, choices: readonly T[]): T {
  if (choices.includes(value as T)) return value as T;
  throw outOfRange(name, `one of ${choices.map(show).join(', ')}`, value);
}

const NO_KEYS = {};

/** An options object, or none, that has no keys but the `known` ones and those of `more`. */
export function options<T extends object>(
  value: T | undefined,
  name: string,
  known: readonly string[],
  more: object = NO_KEYS,
): T {
  if (value === undefined) return {} as T;
  if (!isObject(value) || isList(value)) throw wrongType(`${name}: options`, 'an object', value);
  for (const key of Object.keys(value)) {
    if (known.includes(key) || Object.hasOwn(more, key)) continue;
    const all = new Set([...Object.keys(more), ...known]);
    throw new TypeError(`${name}: unknown option ${show(key)}; the options are ${[...all].join(', ')}`);
  }
  return value;
}
