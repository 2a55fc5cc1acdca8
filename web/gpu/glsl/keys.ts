// Finds where a progress lies among a step's keys, and interpolates there, as cpp/keyframes/keys.hpp does.
import { InterpolationCode, KeyTable } from '../../keyframes/generated.js';
import { type PlanLayer, type PlanNode, columnAt, doubleAt } from '../plan.js';
import { curveAt } from './curves.js';
import type { Source } from './source.js';

/** The kind of state defines `encodeKey` first, which gives the numbers that are to be mixed. */
const KEYS = `
// With columns, a second table has the instance's word for each number of the first, or -1.
struct Keys { int first, count, width, size, columns; };

float keyTime(Keys keys, int key) { return tableAt(keys.first + key * keys.size); }

vec4 keyEntry(Keys keys, int key, int entry) {
  vec4 value = vec4(0.0);
  for (int part = 0; part < keys.width; part++) {
    int at = key * keys.size + 1 + entry * keys.width + part;
    int word = keys.columns < 0 ? -1 : int(tableAt(keys.columns + at));
    value[part] = word < 0 ? tableAt(keys.first + at) : uintBitsToFloat(texelAt(word / 4)[word % 4]);
  }
  return value;
}

vec4 keyValue(Keys keys, int key) { return encodeKey(keyEntry(keys, key, 0)); }

float keyShare(Keys keys, int key, float progress, bool steps) {
  float start = keyTime(keys, key), end = keyTime(keys, key + 1);
  bool passed = progress + EDGE >= end;
  if (steps) return float(passed);
  float share = end > start ? (progress - start) / (end - start) : 0.0;
  if (progress >= end || (passed && end == start)) share = end == 1.0 ? max(share, 1.0) : 1.0;
  return start == 0.0 ? share : max(share, 0.0);
}

vec4 straightKeys(Keys keys, int key, float share) {
  vec4 from = keyValue(keys, key), to = keyValue(keys, key + 1);
  return keys.width == 4 ? slerp(from, to, share) : mix(from, to, share);
}

vec4 curveBetween(Keys keys, vec4 from, vec4 leaving, vec4 to, vec4 arriving, float share) {
  float inside = clamp(share, 0.0, 1.0), rest = 1.0 - inside;
  vec4 value = mix(from, to, inside * inside * (1.0 + rest + rest)) +
    leaving * (inside * rest * rest + min(share, 0.0)) + arriving * (max(share - 1.0, 0.0) - inside * inside * rest);
  return keys.width < 4 ? value : normalize(dot(value, value) == 0.0 ? from : value);
}

vec4 cubicKeys(Keys keys, int key, float share) {
  float span = keyTime(keys, key + 1) - keyTime(keys, key);
  vec4 leaving = keyEntry(keys, key, 2) * span, arriving = keyEntry(keys, key + 1, 1) * span;
  return encodeKey(curveBetween(keys, keyEntry(keys, key, 0), leaving, keyEntry(keys, key + 1, 0), arriving, share));
}

int keyBeside(Keys keys, int key, int direction) {
  int other = clamp(key + direction, 0, keys.count - 1);
  return keyTime(keys, other) == keyTime(keys, key) ? key : other;
}

float rateAround(Keys keys, int key) {
  float span = keyTime(keys, keyBeside(keys, key, 1)) - keyTime(keys, keyBeside(keys, key, -1));
  return span > 0.0 ? 1.0 / span : 0.0;
}

vec4 alignedKey(Keys keys, int key, vec4 reference) {
  vec4 value = keyValue(keys, key);
  return keys.width == 4 && dot(reference, value) < 0.0 ? -value : value;
}

vec4 smoothKeys(Keys keys, int key, float share) {
  float span = keyTime(keys, key + 1) - keyTime(keys, key);
  vec4 from = keyValue(keys, key), to = alignedKey(keys, key + 1, from);
  vec4 leaving = (to - alignedKey(keys, keyBeside(keys, key, -1), from)) * span * rateAround(keys, key);
  vec4 arriving = (alignedKey(keys, keyBeside(keys, key + 1, 1), to) - from) * span * rateAround(keys, key + 1);
  return curveBetween(keys, from, leaving, to, arriving, share);
}`;

const SAMPLERS = {
  [InterpolationCode.Step]: 'straightKeys',
  [InterpolationCode.Linear]: 'straightKeys',
  [InterpolationCode.Smooth]: 'smoothKeys',
  [InterpolationCode.Cubic]: 'cubicKeys',
};

/** `starts` says where each interval's ease lies after the table's `header`. */
function writeEases(source: Source, header: number, starts: readonly number[]): void {
  const distinct = [...new Set(starts)];
  const choices = distinct.map(
    (start, index) => `ease == ${index} ? ${curveAt(source, header + 8 * start)}(share) : `,
  );
  const own = source.tabulate(starts.length, (key) => distinct.indexOf(starts[key]));
  source.add(
    `int ease = ${starts.length > 1 ? `int(tableAt(${own} + key))` : '0'};`,
    `if (share > 0.0 && share < 1.0) share = ${choices.join('')}share;`,
  );
}

export interface KeyedAmount {
  /** The keys give so many of the step's params, from this one on. */
  readonly first: number;
  readonly width: number;
  /** A vec4 of them, at some share of the way through the interval. */
  at(share: string): string;
}

/** Declares `share`: how far `progress` is through its interval. */
export function writeKeys(source: Source, layer: PlanLayer, node: PlanNode): KeyedAmount {
  source.define(KEYS);
  const header = node.params + 8 * node.keysAt;
  const count = doubleAt(header, KeyTable.KeyCount);
  const width = doubleAt(header, KeyTable.Width);
  const interpolation = doubleAt(header, KeyTable.Interpolation) as InterpolationCode;
  const size = 1 + (interpolation === InterpolationCode.Cubic ? 3 : 1) * width;
  const records = header + 8 * KeyTable.Sizeof;
  const first = source.tabulate(count * size, (index) => doubleAt(records, index) || 0);
  const wordOf = (column: number | undefined) => (column === undefined ? -1 : layer.columnsAt + column);
  const columns = doubleAt(header, KeyTable.HasColumns)
    ? source.tabulate(count * size, (index) => wordOf(columnAt(records, index)))
    : '-1';
  source.add(
    `Keys keys = Keys(${first}, ${source.integer(count)}, ${width}, ${size}, ${columns});`,
    'int key = entryBefore(progress + EDGE, keys.first, keys.size, keys.count);',
    `float share = keyShare(keys, key, progress, ${interpolation === InterpolationCode.Step});`,
  );
  const length = doubleAt(header, KeyTable.EaseCount);
  const starts = Array.from({ length }, (_, key) => doubleAt(records, count * size + key));
  if (length) writeEases(source, header, starts);
  return {
    first: doubleAt(header, KeyTable.FirstAmount),
    width,
    at: (share) => `${SAMPLERS[interpolation]}(keys, key, ${share})`,
  };
}
