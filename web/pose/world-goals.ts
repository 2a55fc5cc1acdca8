// Goals that are given in world space, or as an Object3D. Each play takes them into the space of each instance's parent.
import type { Adjuster, Amount, AmountType, Argument, Param } from '../timeline/extend.js';
import {
  type Container,
  type Object3D,
  type SceneObject,
  isContainer,
  isObject3D,
  spaceOf,
} from './scene.js';

type Convert = (out: Float64Array, at: number) => void;

/** How positions, or orientations, are taken from an object and into a parent's space. */
export interface Part {
  /** Any value of this kind. */
  readonly sample: readonly number[];
  of(object: Object3D): { toArray(out: Float64Array, at: number): unknown };
  into(parent: Object3D): Convert;
  into2D(parent: Container): Convert;
}

export const WORLD_POSITION: Part = {
  sample: [0, 0, 0],
  of: (object) => object.getWorldPosition(object.position.clone()),
  into(parent) {
    parent.updateWorldMatrix(true, false);
    const inverse = parent.matrixWorld.clone().invert();
    const point = parent.position.clone();
    return (out, at) => point.fromArray(out, at).applyMatrix4(inverse).toArray(out, at);
  },
  into2D: (parent) => (out, at) => {
    ({ x: out[at], y: out[at + 1] } = parent.toLocal({ x: out[at], y: out[at + 1] }));
  },
};

export const WORLD_ORIENTATION: Part = {
  sample: [0, 0, 0, 1],
  of: (object) => object.getWorldQuaternion(object.quaternion.clone()),
  into(parent) {
    const inverse = parent.getWorldQuaternion(parent.quaternion.clone()).invert();
    const turn = inverse.clone();
    return (out, at) => turn.fromArray(out, at).premultiply(inverse).toArray(out, at);
  },
  into2D: (parent) => (out, at) => {
    let half = Math.atan2(out[at + 2], out[at + 3]);
    for (let node: Container | null = parent; node; node = node.parent) half -= node.rotation / 2;
    out.set([0, 0, Math.sin(half), Math.cos(half)], at);
  },
};

function fromWorld(part: Part, object: Object3D | undefined, name: string): Adjuster {
  return (target) => {
    const goal = object && part.of(object);
    let parent: unknown;
    let convert: Convert | undefined;
    return (out, at, index) => {
      const own = spaceOf(target, index);
      if (own !== parent)
        convert = isObject3D(own) ? part.into(own) : isContainer(own) ? part.into2D(own) : undefined;
      parent = own;
      goal?.toArray(out, at);
      convert?.(out, at);
      const { length } = part.sample;
      let squares = 0;
      for (let place = at; place < at + length; place++) squares += out[place] ** 2;
      if (!(squares < Infinity))
        throw new RangeError(
          `${name} has no place in the target’s parent: give it and its ancestors finite poses, and no scale of 0`,
        );
      // Under an unevenly scaled parent, three.js's world quaternions are not units.
      for (let place = at; length === 4 && place < at + 4; place++) out[place] /= Math.sqrt(squares);
    };
  };
}

/** That kind of amount, or an Object3D. */
export function orObject<T>(kind: AmountType<T>): Argument<Amount<T> | SceneObject> {
  return {
    form: [kind.form, 'target'],
    check: (value, name) => (isObject3D(value) ? value : kind.check(value, name)),
  };
}

/** As `kind.lower`, for an amount that may be an Object3D, or be in the `world`. */
export function lowerPlaced<T>(
  kind: AmountType<T>,
  part: Part,
  amount: unknown,
  name: string,
  world: boolean,
): Param[] {
  if (isObject3D(amount)) return kind.lower(part.sample as T, name, fromWorld(part, amount, name));
  return kind.lower(amount as Amount<T>, name, world ? fromWorld(part, undefined, name) : undefined);
}
