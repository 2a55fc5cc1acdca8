// Many Euler angles give one orientation. Code that adds to `rotation.y` needs those nearest the ones it left there.

export interface Angles {
  _x: number;
  _y: number;
  _z: number;
}

/** Beyond this sine of the middle angle, three.js takes the first and last axes to be one. */
const LOCKED = 0.9999999;

/** `angle`, give or take whole turns. */
const nearTo = (had: number, angle: number) =>
  angle + 2 * Math.PI * Math.floor((had - angle) * (0.5 / Math.PI) + 0.5);

const axisAt = (order: string, place: number) => order.charCodeAt(place) - 'X'.charCodeAt(0);

/** Replaces the x, y and z at `at` by the equivalent angles nearest to `had`. */
export function chooseNearest(angles: Float64Array, at: number, { _x, _y, _z }: Angles, order: string): void {
  let x = nearTo(_x, angles[at]);
  let y = nearTo(_y, angles[at + 1]);
  let z = nearTo(_z, angles[at + 2]);
  const distance = (x - _x) * (x - _x) + (y - _y) * (y - _y) + (z - _z) * (z - _z);
  if (Number.isNaN(distance)) return;
  // The other solution adds half a turn to the first and last angles, and mirrors the middle one about a quarter turn.
  // So it cannot be nearer than one that is within a quarter turn.
  if (distance > (Math.PI * Math.PI) / 4) {
    const middle = axisAt(order, 1);
    const otherX = nearTo(_x, middle === 0 ? Math.PI - x : Math.PI + x);
    const otherY = nearTo(_y, middle === 1 ? Math.PI - y : Math.PI + y);
    const otherZ = nearTo(_z, middle === 2 ? Math.PI - z : Math.PI + z);
    if (
      (otherX - _x) * (otherX - _x) + (otherY - _y) * (otherY - _y) + (otherZ - _z) * (otherZ - _z) <
      distance
    ) {
      x = otherX;
      y = otherY;
      z = otherZ;
    }
  }
  angles[at] = x;
  angles[at + 1] = y;
  angles[at + 2] = z;
}

/** In gimbal lock only the sum or difference of the first and last angles counts, so the last can stay as it was. */
export function keepLastIfLocked(angles: Float64Array, at: number, had: Angles, order: string): void {
  const first = axisAt(order, 0);
  const middle = axisAt(order, 1);
  const last = axisAt(order, 2);
  const sine = Math.sin(angles[at + middle]);
  const kept = last === 0 ? had._x : last === 1 ? had._y : had._z;
  if (!(Math.abs(sine) >= LOCKED && Number.isFinite(kept))) return;
  const sign = Math.sign(sine) * (middle === (first + 1) % 3 ? 1 : -1);
  angles[at + first] += sign * (angles[at + last] - kept);
  angles[at + last] = kept;
}
