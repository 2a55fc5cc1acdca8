// three.js keeps an object's `rotation` in step with its quaternion through a listener, which costs more than
// all else in writing the object. Where the listener is three.js's own, both are written directly instead, with
// angles from the core. Any other object, listener or Euler order takes the public way.
// So do poses near gimbal lock: the core gives no angles where cos y < 0.002, and three.js locks below 0.00045.
import { type Angles, chooseNearest, keepLastIfLocked } from './nearest-angles.js';
import type { SpatialObject } from './spatial-object.js';

export interface ThreeObject extends SpatialObject {
  readonly quaternion: SpatialObject['quaternion'] & Angles & { _w: number; _onChangeCallback: unknown };
  readonly rotation: Angles & { _order: string };
}

/** The listener's source, minified or not: one call, and nothing else. */
const KEEPS_ROTATION = /^[^{]*\{\s*[\w$]+\.setFromQuaternion\([^)]*\);?\s*\}$/;

/** The object's listener if all it does is keep `rotation` in step, or else null. */
export function rotationKeeperOf(object: SpatialObject): unknown {
  const { quaternion, rotation } = object as Partial<ThreeObject>;
  const listener = quaternion?._onChangeCallback;
  return rotation?._order && quaternion?._w !== undefined && KEEPS_ROTATION.test(String(listener))
    ? listener
    : null;
}

/** The core chooses the new angles that are nearest to these. */
export function readAngles({ rotation }: ThreeObject, numbers: Float64Array, at: number): void {
  numbers[at] = rotation._x;
  numbers[at + 1] = rotation._y;
  numbers[at + 2] = rotation._z;
}

/** Returns false, having written nothing, if the object no longer allows it. */
export function writeWithAngles(
  { quaternion, rotation }: ThreeObject,
  keeper: unknown,
  numbers: Float64Array,
  quaternionAt: number,
  anglesAt: number,
): boolean {
  // Unlike `===`, this does not fetch the function from memory.
  if (!Object.is(quaternion._onChangeCallback, keeper) || rotation._order !== 'XYZ') return false;
  quaternion._x = numbers[quaternionAt];
  quaternion._y = numbers[quaternionAt + 1];
  quaternion._z = numbers[quaternionAt + 2];
  quaternion._w = numbers[quaternionAt + 3];
  writeAngles(rotation, numbers, anglesAt);
  return true;
}

function writeAngles(rotation: Angles, angles: Float64Array, at: number): void {
  rotation._x = angles[at];
  rotation._y = angles[at + 1];
  rotation._z = angles[at + 2];
}

const had: Angles = { _x: 0, _y: 0, _z: 0 };
const found = /* @__PURE__ */ new Float64Array(3);

/** The public way: one call, so that three.js brings `rotation` into step once and not four times. */
export function setQuaternion(object: SpatialObject, pose: Float64Array, at: number): void {
  const { rotation } = object as Partial<ThreeObject>;
  const hasAngles = !!rotation?._order;
  if (hasAngles) {
    had._x = rotation._x;
    had._y = rotation._y;
    had._z = rotation._z;
  }
  object.quaternion.set?.(pose[at], pose[at + 1], pose[at + 2], pose[at + 3]);
  if (!hasAngles) return;
  found[0] = rotation._x;
  found[1] = rotation._y;
  found[2] = rotation._z;
  keepLastIfLocked(found, had, rotation._order);
  chooseNearest(found, had, rotation._order);
  writeAngles(rotation, found, 0);
}
