// three.js keeps an object's `rotation` in step with its quaternion through a listener, which costs more than
// all else in writing the object. Where the listener is three.js's own, both are written directly instead, with
// angles from the core. Any other object, listener or Euler order takes the public way.
// So do poses near gimbal lock: the core gives no angles where cos y < 0.002, and three.js locks below 0.00045.
import type { SpatialObject } from './object-io.js';

interface Fields {
  _x: number;
  _y: number;
  _z: number;
}

export interface ThreeObject extends SpatialObject {
  readonly quaternion: SpatialObject['quaternion'] & Fields & { _w: number; _onChangeCallback: unknown };
  readonly rotation: Fields & { _order: string };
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

/** Returns false, having written nothing, if the object no longer allows it. */
export function writeWithAngles(
  { quaternion, rotation }: ThreeObject,
  keeper: unknown,
  numbers: Float64Array,
  quaternionAt: number,
  anglesAt: number,
): boolean {
  if (quaternion._onChangeCallback !== keeper || rotation._order !== 'XYZ') return false;
  quaternion._x = numbers[quaternionAt];
  quaternion._y = numbers[quaternionAt + 1];
  quaternion._z = numbers[quaternionAt + 2];
  quaternion._w = numbers[quaternionAt + 3];
  rotation._x = numbers[anglesAt];
  rotation._y = numbers[anglesAt + 1];
  rotation._z = numbers[anglesAt + 2];
  return true;
}
