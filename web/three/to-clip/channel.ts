// One property that a motion changes: how to read it, and how a mixer fills in between two of its keys.
import { Quaternion } from 'three';
import { isObject } from '../../runtime/checks.js';

export type Value = readonly number[];

type Kind = 'boolean' | 'number' | 'vector' | 'color' | 'quaternion';

function kindOf(value: unknown): Kind {
  if (typeof value === 'boolean') return 'boolean';
  if (!isObject(value) || Array.isArray(value)) return 'number';
  if (value.isQuaternion) return 'quaternion';
  return value.isColor ? 'color' : 'vector';
}

function numbersOf(value: unknown): number[] {
  if (!isObject(value)) return [Number(value)];
  return Array.isArray(value) ? value.slice() : (value as { toArray(): number[] }).toArray();
}

export const dot = (a: Value, b: Value): number => a.reduce((sum, part, index) => sum + part * b[index], 0);

const mixed: number[] = [];

export class Channel {
  readonly kind: Kind;
  readonly initial: Value;
  private latest: Value;

  /** It is made before its property changes. */
  constructor(
    /** The track's name. */
    readonly name: string,
    private readonly property: () => unknown,
  ) {
    this.kind = kindOf(property());
    this.latest = this.initial = numbersOf(property());
  }

  /** It gives the same array for as long as the value stays the same. */
  read(): Value {
    const numbers = numbersOf(this.property());
    if (numbers.some((number, index) => number !== this.latest[index])) this.latest = numbers;
    return this.latest;
  }

  /** How far `actual` is from what a mixer shows at `share` of the way between two keys: a distance, or radians. */
  error(from: Value, to: Value, share: number, actual: Value): number {
    if (from === to && to === actual) return 0;
    if (this.kind === 'boolean') return from[0] === actual[0] && to[0] === actual[0] ? 0 : Infinity;
    let squares = 0;
    if (this.kind !== 'quaternion') {
      for (let at = 0; at < actual.length; at++)
        squares += (from[at] + share * (to[at] - from[at]) - actual[at]) ** 2;
      return Math.sqrt(squares);
    }
    Quaternion.slerpFlat(mixed, 0, from as number[], 0, to as number[], 0, share);
    const sign = dot(actual, mixed) < 0 ? -1 : 1;
    for (let at = 0; at < 4; at++) squares += (sign * mixed[at] - actual[at]) ** 2;
    return 4 * Math.asin(Math.min(Math.sqrt(squares) / 2, 1));
  }
}
