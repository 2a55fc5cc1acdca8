// The kinds of amount that pose steps take.
import { finite, isList, isObject, oneOf, outOfRange } from '../runtime/checks.js';
import { AmountType, type Numbers, readComponents } from '../timeline/extend.js';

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

/** One factor for all three axes, or one for each. */
export const FACTORS = /* @__PURE__ */ new AmountType<number | Vec3>({
  form: ['number', 'vector'],
  verbatim: true,
  width: 3,
  strides: [1, 3],
  keys: XYZ,
  read(value, name, out, at) {
    if (isObject(value)) readComponents(value, name, 'xyz', out, at);
    else out[at] = out[at + 1] = out[at + 2] = finite(value, name);
  },
});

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

export const ORIENTATION = /* @__PURE__ */ new AmountType<Orientation>({
  form: 'orientation',
  width: 4,
  strides: [4, 3],
  keys: ['x', 'y', 'z', 'w', 'order'],
  read(value, name, out, at) {
    const isAngles = isList(value) ? value.length === 3 : isObject(value) && !('w' in value);
    if (isAngles) {
      readComponents(value, name, 'xyz', out, at);
      const order = (value as { order?: string }).order ?? 'XYZ';
      eulerToQuaternion(out, at, oneOf(order, `${name}.order`, EULER_ORDERS));
    } else {
      readComponents(value, name, 'xyzw', out, at);
      normalize(out, at, 4, name, value);
    }
  },
});
