// The kinds of amount that pose steps take.
import { finite, isList, isObject, oneOf, outOfRange, wrongType } from '../runtime/checks.js';
import { AmountType, type Numbers, type Operation, type Param, readComponents } from '../timeline/extend.js';

/** Three numbers, or an `{ x, y, z }` such as a `THREE.Vector3`. */
export type Vec3 = readonly number[] | { readonly x: number; readonly y: number; readonly z: number };

/** Two or three numbers, or any of `{ x, y, z }`. The axes that it does not name are left alone. */
export type Axes = readonly number[] | { readonly x?: number; readonly y?: number; readonly z?: number };

/** A `Vec3`, or two numbers for a point with z = 0. */
export type Point = Vec3 | { readonly x: number; readonly y: number };

/** A quaternion, an Euler, or three angles in XYZ order. */
export type Orientation =
  | readonly number[]
  | {
      readonly x: number;
      readonly y: number;
      readonly z: number;
      /** With it, the four numbers are a quaternion. Without it, x, y and z are angles in radians. */
      readonly w?: number;
      /** The order of the angles, as in `THREE.Euler`. */
      readonly order?: string;
    };

/** Dividing by the largest part first keeps the squares of huge and tiny numbers in range. */
function normalize(out: Numbers, at: number, width: number, name: string, value: unknown): void {
  let largest = 0;
  for (let index = at; index < at + width; index++) largest = Math.max(largest, Math.abs(out[index]));
  if (!largest) throw outOfRange(name, 'longer than zero', value);
  let squares = 0;
  for (let index = at; index < at + width; index++) {
    out[index] /= largest;
    squares += out[index] ** 2;
  }
  for (let index = at; index < at + width; index++) out[index] /= Math.sqrt(squares);
}

const XYZ = ['x', 'y', 'z'];

export const NUMBER = /* @__PURE__ */ new AmountType<number>({
  form: 'number',
  verbatim: true,
  width: 1,
  strides: [1],
  read: (value, name, out, at) => (out[at] = finite(value, name)),
});

/** Radians, which the kernels take as turns. */
export const ANGLE = /* @__PURE__ */ new AmountType<number>({
  form: 'number',
  width: 1,
  strides: [1],
  read: (value, name, out, at) => (out[at] = finite(value, name) / (2 * Math.PI)),
});

export const VECTOR = /* @__PURE__ */ new AmountType<Vec3>({
  form: 'vector',
  verbatim: true,
  width: 3,
  strides: [3],
  keys: XYZ,
  read: (value, name, out, at) => readComponents(value, name, 'xyz', out, at),
});

/** A direction of any length. */
export const AXIS = /* @__PURE__ */ new AmountType<Vec3>({
  form: 'vector',
  width: 3,
  strides: [3],
  keys: XYZ,
  read(value, name, out, at) {
    readComponents(value, name, 'xyz', out, at);
    normalize(out, at, 3, name, value);
  },
});

/** Bits for x, y and z, as in the channels of a position or a scale. */
const ALL_AXES = 7;
const X_AND_Y = 3;

function axesOf(value: unknown): number {
  if (!isObject(value)) return ALL_AXES;
  if (isList(value)) return value.length === 3 ? ALL_AXES : value.length === 2 ? X_AND_Y : 0;
  return (value.x === undefined ? 0 : 1) | (value.y === undefined ? 0 : 2) | (value.z === undefined ? 0 : 4);
}

/** The axes that it does not name are given `rest`. */
function readAxes(value: unknown, name: string, out: Numbers, at: number, rest: number): void {
  const axes = isObject(value) ? axesOf(value) : 0;
  if (axes === ALL_AXES) return readComponents(value, name, 'xyz', out, at);
  if (!axes) {
    const wanted = '2 or 3 numbers, or an object with at least one of x, y and z';
    throw (isObject(value) ? outOfRange : wrongType)(name, wanted, value);
  }
  for (let axis = 0; axis < 3; axis++) {
    const part = (value as Record<string, unknown>)[isList(value) ? axis : XYZ[axis]];
    if (!(axes & (1 << axis))) out[at + axis] = rest;
    else out[at + axis] = Number.isFinite(part) ? (part as number) : finite(part, `${name}.${XYZ[axis]}`);
  }
}

export const POINT = /* @__PURE__ */ new AmountType<Point>({
  form: 'axes',
  verbatim: true,
  width: 3,
  strides: [3, 2],
  keys: XYZ,
  read(value, name, out, at) {
    if (!isObject(value) || (axesOf(value) & X_AND_Y) !== X_AND_Y) {
      const wanted = '2 or 3 numbers: an array, { x, y } or { x, y, z }';
      throw (isList(value) ? outOfRange : wrongType)(name, wanted, value);
    }
    readAxes(value, name, out, at, 0);
  },
});

function axes(sameParts: boolean): AmountType<Axes> {
  return new AmountType({
    form: 'axes',
    verbatim: true,
    width: 3,
    strides: [3, 2],
    keys: XYZ,
    partsOf: axesOf,
    sameParts,
    read: (value, name, out, at) => readAxes(value, name, out, at, 0),
  });
}

/** One number for all three axes, or one for each of some. The others are given `rest`. */
export function numberOrAxes(sameParts: boolean, rest: number): AmountType<number | Axes> {
  return new AmountType({
    form: ['number', 'axes'],
    verbatim: true,
    width: 3,
    strides: [1, 3, 2],
    keys: XYZ,
    partsOf: axesOf,
    sameParts,
    read(value, name, out, at) {
      if (isObject(value)) readAxes(value, name, out, at, rest);
      else out[at] = out[at + 1] = out[at + 2] = finite(value, name);
    },
  });
}

// A relative step can make no change in an axis that one instance leaves out, but no goal would do that.
export const OFFSET = /* @__PURE__ */ axes(false);
export const FACTORS = /* @__PURE__ */ numberOrAxes(false, 1);
export const POSITION = /* @__PURE__ */ axes(true);
export const SIZE = /* @__PURE__ */ numberOrAxes(true, 1);

/** The bits of some axes, or the per-instance amount that will tell them once a play has read it. */
type NamedAxes = number | Exclude<Param, number>;

/** `params` are those made of `amount`. */
export function axesNamedBy(amount: unknown, params: readonly Param[]): NamedAxes {
  const first = params[0];
  return typeof first === 'number' ? axesOf(amount) : first;
}

const bitsOf = (axes: NamedAxes) => (typeof axes === 'number' ? axes : axes.parts);

/** Makes an operation for the axes that a step's amount names, and those of its `from`. */
export function byAxes(make: (axes: number) => Operation, own: NamedAxes, from: NamedAxes = 0): Operation {
  if (typeof own === 'number' && typeof from === 'number') return make(own | from);
  const refit = () => make(bitsOf(own) | bitsOf(from));
  return { ...refit(), refit };
}

const EULER_ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];
const W = 3;

/** Replaces three angles by their quaternion: the product of a turn about each axis, in `order`. */
function eulerToQuaternion(out: Numbers, at: number, order: string): void {
  const q = [0, 0, 0, 1];
  for (const letter of order) {
    const axis = 'XYZ'.indexOf(letter);
    const sine = Math.sin(out[at + axis] / 2);
    const cosine = Math.cos(out[at + axis] / 2);
    // Multiplying by a turn about one axis rotates the quaternion's components in two pairs.
    const rotatePair = (a: number, b: number) => {
      [q[a], q[b]] = [q[a] * cosine - q[b] * sine, q[b] * cosine + q[a] * sine];
    };
    rotatePair(W, axis);
    rotatePair((axis + 2) % 3, (axis + 1) % 3);
  }
  q.forEach((part, index) => (out[at + index] = part));
}

function readOrientation(value: unknown, name: string, out: Numbers, at: number): void {
  if (typeof value === 'number')
    throw wrongType(name, 'a quaternion, an Euler or three angles; one angle suits only 2D objects', value);
  const isAngles = isList(value) ? value.length === 3 : isObject(value) && !('w' in value);
  if (isAngles) {
    readComponents(value, name, 'xyz', out, at);
    const order = (value as { order?: string }).order ?? 'XYZ';
    eulerToQuaternion(out, at, oneOf(order, `${name}.order`, EULER_ORDERS));
  } else {
    readComponents(value, name, 'xyzw', out, at);
    normalize(out, at, 4, name, value);
  }
}

const ORIENTATION_KEYS = ['x', 'y', 'z', 'w', 'order'];

export const ORIENTATION = /* @__PURE__ */ new AmountType<Orientation>({
  form: 'orientation',
  width: 4,
  strides: [4, 3],
  keys: ORIENTATION_KEYS,
  read: readOrientation,
});

/** A 2D object also takes one angle, about z. */
export const FLAT_ORIENTATION = /* @__PURE__ */ new AmountType<Orientation | number>({
  form: ['number', 'orientation'],
  width: 4,
  strides: [4, 3, 1],
  keys: ORIENTATION_KEYS,
  read: (value, name, out, at) =>
    readOrientation(typeof value === 'number' ? [0, 0, finite(value, name)] : value, name, out, at),
});
