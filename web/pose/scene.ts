// What pose steps use of a scene graph. It is known by its shape, so that neither three.js nor PixiJS is imported.
import { INSTANCES, type InstancesTarget, hasMembers } from '../timeline/extend.js';

export interface Coordinates {
  x: number;
  y: number;
  z?: number;
}

interface Matrix {
  readonly elements: ArrayLike<number>;
  clone(): Matrix;
  invert(): Matrix;
}

interface Tuple {
  clone(): this;
  fromArray(numbers: ArrayLike<number>, at: number): this;
  toArray(numbers: ArrayLike<number>, at: number): unknown;
}

export interface Vector extends Tuple, Required<Coordinates> {
  applyMatrix4(matrix: Matrix): this;
}

export interface Quaternion extends Tuple {
  invert(): this;
  premultiply(other: this): this;
}

/** A three.js `Object3D`, typed so that the main entry needs none of three.js's types. */
export interface SceneObject {
  /** The mark by which three.js knows its objects. */
  readonly isObject3D: boolean;
}

export interface Object3D extends SceneObject {
  readonly position: Vector;
  readonly quaternion: Quaternion;
  readonly up: Vector;
  readonly matrixWorld: Matrix;
  updateWorldMatrix(parents: boolean, children: boolean): void;
  worldToLocal(point: Vector): Vector;
  getWorldPosition(out: Vector): Vector;
  getWorldQuaternion(out: Quaternion): Quaternion;
}

/** A PixiJS container. */
export interface Container {
  readonly parent: Container | null;
  readonly rotation: number;
  toLocal(point: Coordinates, from?: object, out?: Coordinates): Coordinates;
}

export const isObject3D = (value: unknown): value is Object3D =>
  !!(value as Object3D | undefined)?.isObject3D;

export const isContainer = (value: unknown): value is Container =>
  !!(value as Container | undefined)?.toLocal;

export const parentOf = (object: unknown) => (object as { parent?: object | null } | undefined)?.parent;

/** The node in whose space an instance's pose is given: an object's parent, or the mesh of instances. */
export function spaceOf(target: object, index: number): object | null | undefined {
  if (INSTANCES in target) return (target as InstancesTarget)[INSTANCES].mesh;
  return parentOf(hasMembers(target) ? target[index] : target);
}
