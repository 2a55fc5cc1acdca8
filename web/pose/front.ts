// Which of an object's own axes is its front, for the steps that face something.
import { type Adjuster, hasMembers } from '../timeline/extend.js';
import { isFlatObject } from './object-io.js';

// Each is the quaternion from an object's own axes to those in which it faces along +z, with +y up.
const PLUS_Z = [0, 0, 0, 1];
const MINUS_Z = [0, 1, 0, 0];
const PLUS_X_IN_2D = [-0.5, -0.5, -0.5, 0.5];

/** As in three.js, cameras and lights face along −z, and all else along +z. A 2D object faces along +x. */
export function frontOf(object: object): readonly number[] {
  if (isFlatObject(object)) return PLUS_X_IN_2D;
  const { isCamera, isLight } = object as { isCamera?: boolean; isLight?: boolean };
  return isCamera || isLight ? MINUS_Z : PLUS_Z;
}

/** Gives each instance its own front. */
export const ownFronts: Adjuster = (target) => (out, at, index) =>
  out.set(frontOf(Object(hasMembers(target) ? target[index] : target) as object), at);
