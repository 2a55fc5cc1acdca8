// Readers for the kinds of value that pose steps take.
import { finite, isList, isObject, oneOf, outOfRange } from '../runtime/checks.js';
import { type Reader, readComponents } from '../timeline/extend.js';

export type Vec3 = readonly number[] | { readonly x: number; readonly y: number; readonly z: number };

/** A quaternion, an Euler, or three angles in XYZ order. */
export type Orientation =
  | readonly number[]
  | {
      readonly x: number;
      readonly y: number;
      readonly z: number;
      readonly w?: number;
      readonly order?: string;
    };

type Numbers = number[] | Float64Array;

function normalize(out: Numbers, at: number, width: number, name: string, value: unknown): void {
  let largest = 0;
  for (let index = at; index < at + width; index++) largest = Math.max(largest, Math.abs(out[index]));
  if (!largest) throw outOfRange(name, 'longer than zero', value);
  let squares = 0;
  for (let index = at; index < at + width; index++) squares += (out[index] /= largest) ** 2;
  for (let index = at; index < at + width; index++) out[index] /= Math.sqrt(squares);
}

export const NUMBER: Reader = {
  verbatim: true,
  width: 1,
  strides: [1],
  read: (value, name, out, at) => (out[at] = finite(value, name)),
};

/** Radians, which the kernels take as turns. */
export const ANGLE: Reader = {
  width: 1,
  strides: [1],
  read: (value, name, out, at) => (out[at] = finite(value, name) / (2 * Math.PI)),
};

export const VECTOR: Reader = {
  verbatim: true,
  width: 3,
  strides: [3],
  read: (value, name, out, at) => readComponents(value, name, 'xyz', out, at),
};

export const AXIS: Reader = {
  width: 3,
  strides: [3],
  read(value, name, out, at) {
    readComponents(value, name, 'xyz', out, at);
    normalize(out, at, 3, name, value);
  },
};

/** One factor for all three axes, or one for each. */
export const FACTORS: Reader = {
  verbatim: true,
  width: 3,
  strides: [1, 3],
  read(value, name, out, at) {
    if (isObject(value)) readComponents(value, name, 'xyz', out, at);
    else out[at] = out[at + 1] = out[at + 2] = finite(value, name);
  },
};

const EULER_ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];

/** Replaces three angles by their quaternion: the product of a turn about each axis, in `order`. */
function eulerToQuaternion(out: Numbers, at: number, order: string): void {
  const q = [0, 0, 0, 1];
  for (const letter of order) {
    const axis = 'XYZ'.indexOf(letter);
    const sine = Math.sin(out[at + axis] / 2);
    const cosine = Math.cos(out[at + axis] / 2);
    for (const [a, b] of [
      [3, axis],
      [(axis + 2) % 3, (axis + 1) % 3],
    ]) {
      [q[a], q[b]] = [q[a] * cosine - q[b] * sine, q[b] * cosine + q[a] * sine];
    }
  }
  q.forEach((part, index) => (out[at + index] = part));
}

export const ORIENTATION: Reader = {
  width: 4,
  strides: [4, 3],
  read(value, name, out, at) {
    if (isList(value) ? value.length !== 3 : !isObject(value) || 'w' in value) {
      readComponents(value, name, 'xyzw', out, at);
      normalize(out, at, 4, name, value);
    } else {
      readComponents(value, name, 'xyz', out, at);
      eulerToQuaternion(
        out,
        at,
        oneOf((value as { order?: string }).order ?? 'XYZ', `${name}.order`, EULER_ORDERS),
      );
    }
  },
};
