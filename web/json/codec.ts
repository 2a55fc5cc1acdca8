// A codec knows one form three ways: how to read it, how to write it, and its JSON Schema. These are the plain ones,
// and the ways to combine them.
import { finite, isList, isObject, isTypedArray, outOfRange, show, wrongType } from '../runtime/checks.js';
import type { Cursor } from './cursor.js';
import { unknownName } from './names.js';

/** What `JSON.parse` can give. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export type JsonObject = { [key: string]: Json };

/** A schema's shared parts, by name. */
export type Definitions = Record<string, object>;

export interface Codec {
  /** What errors say is wanted. */
  readonly wanted: string;
  /** Whether a file means this form here, by the look of its outside. It tells the choices of `anyOf` apart. */
  reads(json: unknown): boolean;
  /** Gives what a builder takes. `reads` has agreed. */
  read(json: unknown, cursor: Cursor): unknown;
  /** The same two, for what a motion holds. */
  writes(value: unknown, cursor: Cursor): boolean;
  write(value: unknown, cursor: Cursor): Json;
  schema(definitions: Definitions): object;
}

export type Codecs = Readonly<Record<string, Codec>>;

/** The keys that mark an object as a reference or a typed array. */
export const TAGS = ['$target', '$function', '$float32', '$float64'];

/** An object of no class, from any realm. */
export function isPlain(value: unknown): value is Record<string, unknown> {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return !prototype || !Object.getPrototypeOf(prototype);
}

export const isUntagged = (value: unknown): value is Record<string, unknown> =>
  isPlain(value) && !TAGS.some((tag) => Object.hasOwn(value, tag));

function readAt(key: string | number, codec: Codec, json: unknown, cursor: Cursor): unknown {
  return cursor.at(key, () => {
    if (!codec.reads(json)) throw wrongType('it', codec.wanted, json);
    return codec.read(json, cursor);
  });
}

export function writeAt(key: string | number, codec: Codec, value: unknown, cursor: Cursor): Json {
  return cursor.at(key, () => {
    if (!codec.writes(value, cursor)) throw wrongType('to be written, it', codec.wanted, value);
    return codec.write(value, cursor);
  });
}

/** A form that is the same in a file as in code. */
export function literal(wanted: string, schema: object, fits: (value: unknown) => boolean): Codec {
  const same = (value: unknown) => value as Json;
  return { wanted, reads: fits, read: same, writes: fits, write: same, schema: () => schema };
}

/** `most` bounds its magnitude. */
export function number(most = Infinity): Codec {
  const plain = literal('a number', { type: 'number' }, (value) => typeof value === 'number');
  // JSON has no -0, and adding 0 turns it into 0.
  const check = (value: unknown) => finite(value, 'it', -most, most) + 0;
  return { ...plain, read: check, write: check };
}

export function words(choices: readonly string[]): Codec {
  const wanted = choices.length > 1 ? `one of ${choices.map(show).join(', ')}` : show(choices[0]);
  const read = (json: unknown) => {
    if (choices.includes(json as string)) return json;
    throw outOfRange('it', wanted, json);
  };
  return { ...literal(wanted, { enum: choices }, (value) => typeof value === 'string'), read };
}

/** An array, of one of the given range of lengths. */
export function list(item: Codec, wanted = 'an array', least = 0, most = Infinity): Codec {
  const fits = ({ length }: ArrayLike<unknown>) => length >= least && length <= most;
  return {
    wanted,
    reads: (json) => Array.isArray(json) && fits(json),
    read: (json, cursor) => Array.from(json as unknown[], (each, at) => readAt(at, item, each, cursor)),
    writes: (value) => isList(value) && fits(value),
    write: (value, cursor) => Array.from(value as unknown[], (each, at) => writeAt(at, item, each, cursor)),
    schema: (definitions) => ({
      type: 'array',
      items: item.schema(definitions),
      ...(most < Infinity && { minItems: least, maxItems: most }),
    }),
  };
}

/** An object with any keys. */
export function record(item: Codec): Codec {
  const convert = (each: typeof readAt) => (object: unknown, cursor: Cursor) =>
    // Unlike assignment, this makes `__proto__` an ordinary key.
    Object.fromEntries(
      Object.entries(object as object).map(([key, part]) => [key, each(key, item, part, cursor)]),
    );
  return {
    wanted: 'an object',
    reads: isUntagged,
    read: convert(readAt),
    writes: isUntagged,
    write: convert(writeAt) as Codec['write'],
    schema: (definitions) => ({
      type: 'object',
      propertyNames: { not: { enum: TAGS } },
      additionalProperties: item.schema(definitions),
    }),
  };
}

/** An object with only these keys, which are written in this order. */
export function fields(codecs: Codecs, required: readonly string[] = []): Codec {
  const keys = Object.keys(codecs);
  return {
    wanted: `{ ${keys.join(', ')} }`,
    reads: isUntagged,
    read(json, cursor) {
      const given = json as Record<string, unknown>;
      const result: Record<string, unknown> = {};
      for (const key of Object.keys(given)) {
        if (!Object.hasOwn(codecs, key)) {
          cursor.keys.push(key);
          throw unknownName('key', key, keys);
        }
        if (given[key] !== undefined) result[key] = readAt(key, codecs[key], given[key], cursor);
      }
      const missing = required.find((key) => !Object.hasOwn(result, key));
      if (missing === undefined) return result;
      cursor.keys.push(missing);
      throw new TypeError(`it is missing, and must be ${codecs[missing].wanted}`);
    },
    writes: isPlain,
    write(value, cursor) {
      const result: JsonObject = {};
      for (const key of keys) {
        const part = (value as Record<string, unknown>)[key];
        if (part !== undefined) result[key] = writeAt(key, codecs[key], part, cursor);
      }
      return result;
    },
    schema: (definitions) => ({
      type: 'object',
      properties: Object.fromEntries(keys.map((key) => [key, codecs[key].schema(definitions)])),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    }),
  };
}

/** The first of these that fits. */
export function anyOf(choices: readonly Codec[], wanted?: string): Codec {
  const reader = (json: unknown) => choices.find((choice) => choice.reads(json));
  const writer = (value: unknown, cursor: Cursor) => choices.find((choice) => choice.writes(value, cursor));
  return {
    get wanted() {
      return wanted ?? choices.map((choice) => choice.wanted).join(', or ');
    },
    reads: (json) => !!reader(json),
    read: (json, cursor) => (reader(json) as Codec).read(json, cursor),
    writes: (value, cursor) => !!writer(value, cursor),
    write: (value, cursor) => (writer(value, cursor) as Codec).write(value, cursor),
    schema: (definitions) => ({ anyOf: choices.map((choice) => choice.schema(definitions)) }),
  };
}

/** Gives a form a name in the schema. It is made on first use, so that it may hold itself. */
export function defined(name: string, make: () => Codec): Codec {
  let made: Codec | undefined;
  const codec = () => (made ??= make());
  return {
    get wanted() {
      return codec().wanted;
    },
    reads: (json) => codec().reads(json),
    read: (json, cursor) => codec().read(json, cursor),
    writes: (value, cursor) => codec().writes(value, cursor),
    write: (value, cursor) => codec().write(value, cursor),
    schema(definitions) {
      if (!definitions[name]) Object.assign((definitions[name] = {}), codec().schema(definitions));
      return { $ref: `#/definitions/${name}` };
    },
  };
}

/** Counts a level of nesting against its limit. */
export function nested(kind: Parameters<Cursor['inside']>[0], codec: Codec): Codec {
  return {
    ...codec,
    read: (json, cursor) => cursor.inside(kind, () => codec.read(json, cursor)),
    write: (value, cursor) => cursor.inside(kind, () => codec.write(value, cursor)),
  };
}

/** An object whose one key says what it stands for. */
export function tagged(tag: string, content: Codec, wanted: string): Codec {
  const wrapper = fields({ [tag]: content }, [tag]);
  return {
    ...wrapper,
    wanted: `{ "${tag}": ${wanted} }`,
    reads: (json) => isPlain(json) && Object.hasOwn(json, tag),
    read: (json, cursor) => (wrapper.read(json, cursor) as Record<string, unknown>)[tag],
    writes: content.writes,
    write: (value, cursor) => wrapper.write({ [tag]: value }, cursor),
  };
}

/** The name of one of the caller's targets or functions. */
export function nameIn(names: 'targets' | 'functions'): Codec {
  return {
    ...literal(`a name in ${names}`, { type: 'string' }, (json) => typeof json === 'string'),
    read: (json, cursor) => cursor[names].find(json as string),
    writes: (value) => (names === 'targets' ? isObject(value) : typeof value === 'function'),
    write: (value, cursor) => cursor[names].nameOf(value),
  };
}

const LARGEST_FLOAT = 3.4028235e38;

/** The shortest decimal that stands for the same float, so that a file says 0.1 and not 0.10000000149011612. */
function shortest(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const rounded = Number(float.toPrecision(digits));
    if (Math.fround(rounded) === float) return rounded;
  }
  return float;
}

/** Typed arrays of whole numbers are written as doubles, which hold them exactly. */
export function typedArray(): Codec {
  const numbers = list(number(), 'an array of numbers');
  const floats = list(number(LARGEST_FLOAT));
  const isSingle = (value: unknown) => (value as Float32Array)[Symbol.toStringTag] === 'Float32Array';
  const singles: Codec = {
    ...numbers,
    read: (json, cursor) => new Float32Array(floats.read(json, cursor) as number[]),
    writes: (value) => isTypedArray(value) && isSingle(value),
    write: (value, cursor) => (numbers.write(value, cursor) as number[]).map(shortest),
  };
  const doubles: Codec = {
    ...numbers,
    read: (json, cursor) => new Float64Array(numbers.read(json, cursor) as number[]),
    writes: isTypedArray,
  };
  return anyOf([tagged('$float32', singles, '[…]'), tagged('$float64', doubles, '[…]')]);
}
