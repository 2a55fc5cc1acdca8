// Reads the values of a parsed file, as leniently as tools and hand edits need.
import { finite, isList, isObject, show, whole, wrongType } from '../../runtime/checks.js';

export const MAX_CLIP_FRAMES = 100_000;

export type Fields = Record<string, unknown>;
export type Entry = [name: string, value: unknown];

/** Objects sort integer-like keys and drop repeats, so the text readers note each one's true entries here. */
export const fileOrder = /* @__PURE__ */ new WeakMap<object, Entry[]>();

/** Runs `read`, and puts `place` before the message of what it throws. */
export function within<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { name, message = error } = Object(error);
    throw new (name === 'RangeError' ? RangeError : TypeError)(`${place}: ${message}`);
  }
}

export function fields(value: unknown, name: string): Fields {
  if (isObject(value) && !isList(value)) return value;
  throw wrongType(name, 'an object', value);
}

export function list(value: unknown, name: string): unknown[] {
  if (Array.isArray(value)) return [...value];
  throw wrongType(name, 'a list', value);
}

export function entriesOf(value: unknown, name: string): Entry[] {
  return fileOrder.get(fields(value, name)) ?? Object.entries(value as Fields);
}

/** Visits named objects, such as frames, so that an error names the one at fault. In a list, `key` holds the name. */
export function forEachNamed(
  items: unknown,
  kind: string,
  read: (item: Fields, name: string) => void,
  key = 'name',
): void {
  for (const [place, item] of Array.isArray(items) ? items.entries() : entriesOf(items, `${kind}s`)) {
    const name = typeof place === 'number' ? (item?.[key] ?? place) : place;
    within(`${kind} ${show(name)}`, () => read(fields(item, 'it'), text(name, key)));
  }
}

export function text(value: unknown, name: string): string {
  if (typeof value === 'string' || typeof value === 'number') return `${value}`;
  throw wrongType(name, 'text', value);
}

/** The number that a string spells; anything else as it is. */
export function numeric(value: unknown): unknown {
  return typeof value === 'string' && value.trim() && !Number.isNaN(+value) ? +value : value;
}

export function number(value: unknown, name: string, least?: number): number {
  return finite(numeric(value), name, least);
}

export function count(value: unknown, name: string, least?: number, most?: number): number {
  return whole(numeric(value), name, least, most);
}

const spells = (value: unknown, words: RegExp) => !isObject(value) && words.test(String(value));

export const isFalse = (value: unknown) => spells(value, /^(false|no|0)$/i);

/** A missing value is false. */
export function truth(value: unknown, name: string): boolean {
  if (value == null || isFalse(value)) return false;
  if (spells(value, /^(true|yes|1)$/i)) return true;
  throw wrongType(name, 'true or false', value);
}

/** Of a frame in JSON or a property list. */
export const isRotated = (frame: Fields) => truth(frame.textureRotated ?? frame.rotated, 'rotated');

export const durationOf = ({ duration }: Fields) =>
  duration == null ? undefined : number(duration, 'duration', 0);

/**
 * The numbers in `item[name]`: an object with these one-letter `keys`, or Cocos's text such as `{a,b}`. Widths and
 * heights may not be negative.
 */
export function numbers(item: Fields, name: string, keys: string, fallback?: number[]): number[] {
  const value = item[name];
  if (value == null && fallback) return fallback;
  const parts =
    typeof value === 'string'
      ? value.replace(/[{}]/g, '').split(',', 5)
      : [...keys].map((key) => Object(value)[key]);
  if (!value || parts.length !== keys.length) throw wrongType(name, `{${[...keys]}}`, value);
  return parts.map((part, at) => {
    const isSize = keys[at] === 'w' || keys[at] === 'h';
    return number(part, `${name}.${keys[at]}`, isSize ? 0 : undefined);
  });
}
