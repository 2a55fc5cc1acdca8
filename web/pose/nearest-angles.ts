// Many Euler angles give one orientation. Code that adds to `rotation.y` needs those nearest the ones it left there.
import { heap } from '../runtime/memory.js';
import { poseCore } from './core.js';

export interface Angles {
  _x: number;
  _y: number;
  _z: number;
}

/** Beyond this sine of the middle angle, three.js takes the first and last axes to be one. */
const LOCKED = 0.9999999;

const axisAt = (order: string, place: number) => order.charCodeAt(place) - 'X'.charCodeAt(0);

/** Replaces `angles` by the equivalent ones that are nearest to `had`. */
export function chooseNearest(angles: Float64Array, had: Angles, order: string): void {
  const { f64, scratch } = heap();
  const at = scratch >> 3;
  for (let axis = 0; axis < 3; axis++) f64[at + axis] = angles[axis];
  f64[at + 3] = had._x;
  f64[at + 4] = had._y;
  f64[at + 5] = had._z;
  poseCore().chooseAngles(scratch, axisAt(order, 1));
  for (let axis = 0; axis < 3; axis++) angles[axis] = f64[at + axis];
}

/** In gimbal lock only the sum or difference of the first and last angles counts, so the last can stay as it was. */
export function keepLastIfLocked(angles: Float64Array, had: Angles, order: string): void {
  const first = axisAt(order, 0);
  const middle = axisAt(order, 1);
  const last = axisAt(order, 2);
  const sine = Math.sin(angles[middle]);
  const kept = last === 0 ? had._x : last === 1 ? had._y : had._z;
  if (!(Math.abs(sine) >= LOCKED && Number.isFinite(kept))) return;
  const sign = Math.sign(sine) * (middle === (first + 1) % 3 ? 1 : -1);
  angles[first] += sign * (angles[last] - kept);
  angles[last] = kept;
}
