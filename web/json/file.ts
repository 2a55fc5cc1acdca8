// A whole file: its version, and one motion.
import { options, outOfRange, show, whole, wrongType } from '../runtime/checks.js';
import { type Motion, nodeOf } from '../timeline/motion/motion.js';
import { type Codec, type Definitions, type Json, fields, isPlain, literal } from './codec.js';
import { Cursor, MOST_BYTES } from './cursor.js';
import { motionCodec } from './motions.js';
import { Names } from './names.js';

const VERSION = 1;

/** @inline */
type ByName<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** Names for the things that JSON cannot hold. Give the same ones to `motionToJSON` and `parseMotion`. */
export interface JsonOptions {
  /** The objects that a file may refer to, by name: the targets of `on`, and others that a step keeps. */
  targets?: ByName<object>;
  /** Callbacks, per-instance functions and custom eases, by name. */
  functions?: ByName<(...args: never[]) => unknown>;
}

/** A motion as plain data, ready for `JSON.stringify` or `postMessage`. */
export interface MotionFile {
  /** The version of the format. */
  tweenwarp: number;
  /** The outermost step or group, with its arguments and options as further keys. */
  motion: {
    /** The name of its builder, such as `'sequence'`. */
    type: string;
    [key: string]: Json;
  };
}

let file: Codec | undefined;

function fileCodec(): Codec {
  const $schema = literal('the address of a schema', { type: 'string' }, (json) => typeof json === 'string');
  const tweenwarp = literal(`${VERSION}`, { const: VERSION }, (json) => json === VERSION);
  return fields({ $schema, tweenwarp, motion: motionCodec() }, ['tweenwarp', 'motion']);
}

function cursorFor(caller: string, settings: JsonOptions | undefined): Cursor {
  const { targets, functions } = options(settings, caller, ['targets', 'functions']);
  return new Cursor(new Names('target', targets, caller), new Names('function', functions, caller));
}

/** Describes a motion as plain data. Each target and function in it must have a name in `settings`. */
export function motionToJSON(motion: Motion, settings?: JsonOptions): MotionFile {
  const contents = { tweenwarp: VERSION, motion: nodeOf(motion, 'motionToJSON: motion') };
  const cursor = cursorFor('motionToJSON', settings);
  return cursor.walk(
    'motionToJSON',
    () => (file ??= fileCodec()).write(contents, cursor) as object as MotionFile,
  );
}

function parseText(text: string): unknown {
  // A character takes from one to three bytes, so only some lengths need counting.
  const mayFit = text.length <= MOST_BYTES;
  const bytes = mayFit && 3 * text.length > MOST_BYTES ? new TextEncoder().encode(text).length : text.length;
  if (bytes > MOST_BYTES) throw outOfRange('its size in bytes', 'at most 32 MB', bytes);
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    const { message } = error as Error;
    // Some engines give only an offset.
    const offset = /position (\d+)$/.exec(message)?.[1];
    const line = offset ? ` (line ${text.slice(0, Number(offset)).split('\n').length})` : '';
    const hint = text.slice(0, 8).includes('\0') ? '; if it is UTF-16, save it as UTF-8' : '';
    throw new TypeError(`it is not valid JSON: ${message}${line}${hint}`, { cause: error });
  }
}

/** The version comes first, since a newer file may differ in any other way. */
function checkVersion(json: Record<string, unknown>, cursor: Cursor): void {
  if (!Object.hasOwn(json, 'tweenwarp'))
    throw new TypeError(`it must be { "tweenwarp": ${VERSION}, "motion": … }, but is ${show(json)}`);
  cursor.at('tweenwarp', () => {
    if (whole(json.tweenwarp, 'the version', 1) === VERSION) return;
    const versions = `this file is of a newer version, ${json.tweenwarp}, and this release reads up to ${VERSION}`;
    throw new RangeError(`${versions}; update tweenwarp`);
  });
}

/** Makes the motion that a file describes, from its text or its parsed object. Nothing in it is evaluated. */
export function parseMotion(source: string | object, settings?: JsonOptions): Motion {
  if (typeof source !== 'string' && !isPlain(source))
    throw wrongType('parseMotion: source', 'a file’s text or its parsed object', source);
  const cursor = cursorFor('parseMotion', settings);
  return cursor.walk('parseMotion', () => {
    const json = typeof source === 'string' ? parseText(source) : source;
    if (!isPlain(json)) throw wrongType('it', `{ "tweenwarp": ${VERSION}, "motion": … }`, json);
    checkVersion(json, cursor);
    return ((file ??= fileCodec()).read(json, cursor) as { motion: Motion }).motion;
  });
}

/** @internal The build writes this to dist/motion.schema.json. */
export function motionSchema(): object {
  const definitions: Definitions = {};
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `A tweenwarp motion, version ${VERSION}`,
    ...fileCodec().schema(definitions),
    definitions,
  };
}
