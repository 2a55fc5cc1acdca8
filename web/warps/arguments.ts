// The kinds of argument that warps and grids take.
import { type Ease, toCurve } from '../curves/ease.js';
import { finite, isList, oneOf, positive, whole, wrongType } from '../runtime/checks.js';
import { type Argument, readComponents } from '../timeline/extend.js';

/** @inline */
export type Point =
  readonly [x: number, y: number] | readonly number[] | { readonly x: number; readonly y: number };

/** A side of a grid, for `pin`. */
export type Edge = 'left' | 'right' | 'bottom' | 'top';

/** A point as it was when it was given. */
export interface Center {
  readonly x: number;
  readonly y: number;
  /** The object that it was given as, if any, which is read again in each frame. */
  readonly live?: { readonly x: number; readonly y: number };
}

/** Lengths stay within these, so that their squares and ratios fit a float. */
export const LONGEST = 1e9;
const SHORTEST = 1e-9;

export const EDGES: readonly Edge[] = ['left', 'right', 'bottom', 'top'];

export function length(value: unknown, name: string): number {
  return finite(value, name, -LONGEST, LONGEST);
}

/** A length that is divided by. */
export function size(value: unknown, name: string): number {
  return finite(positive(value, name), name, SHORTEST, LONGEST);
}

export function readPoint(value: unknown, name: string): [x: number, y: number] {
  const point: number[] = [];
  readComponents(value, name, 'xy', point);
  return [length(point[0], name), length(point[1], name)];
}

export function between(least: number, most: number): Argument<number> {
  return { form: 'number', check: (value, name) => finite(value, name, least, most) };
}

export const LENGTH: Argument<number> = { form: 'number', check: length };
export const SIZE: Argument<number> = { form: 'number', check: size };
/** The kernels use its low 32 bits. */
export const SEED: Argument<number> = {
  form: 'number',
  check: (value, name) => whole(value, name, -Infinity) >>> 0,
};
export const EASE: Argument<Ease> = {
  form: 'ease',
  check(ease, name) {
    toCurve(ease, name);
    return ease as Ease;
  },
};

export const CENTER: Argument<Center> = {
  form: 'center',
  check(value, name) {
    const [x, y] = readPoint(value, name);
    return isList(value) ? { x, y } : { x, y, live: value as Center['live'] };
  },
};

export const PINS: Argument<readonly Edge[]> = {
  form: { list: { words: EDGES } },
  check(edges, name) {
    if (!Array.isArray(edges)) throw wrongType(name, 'an array of edges', edges);
    return edges.map((edge) => oneOf(edge, name, EDGES));
  },
};
