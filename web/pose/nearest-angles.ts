// Many Euler angles give one orientation. Code that adds to `rotation.y` needs those nearest the ones it left there.

export interface Angles {
  _x: number;
  _y: number;
  _z: number;
}

const TURN = 2 * Math.PI;
/** Beyond this sine of the middle angle, three.js takes the first and last axes to be one. */
const LOCKED = 0.9999999;

/** From the angles that it had to the new ones, by axis. */
const change = /* @__PURE__ */ new Float64Array(3);
const before = /* @__PURE__ */ new Float64Array(3);

const shortWay = (angle: number) => angle - TURN * Math.round(angle / TURN);

function note(angles: Float64Array, at: number, had: Angles): void {
  before[0] = had._x;
  before[1] = had._y;
  before[2] = had._z;
  for (let axis = 0; axis < 3; axis++) change[axis] = angles[at + axis] - before[axis];
}

const axisAt = (order: string, place: number) => order.charCodeAt(place) - 'X'.charCodeAt(0);

/** Replaces the x, y and z at `at` by the equivalent angles nearest to `had`. */
export function chooseNearest(angles: Float64Array, at: number, had: Angles, order: string): void {
  note(angles, at, had);
  // Within half a turn in all, no others can be nearer.
  if (!(Math.abs(change[0]) + Math.abs(change[1]) + Math.abs(change[2]) > Math.PI)) return;
  // The other solution adds half a turn to the first and last angles, and mirrors the middle one about a quarter turn.
  const middle = axisAt(order, 1);
  let saving = 0;
  for (let axis = 0; axis < 3; axis++) {
    const other = axis === middle ? Math.PI - angles[at + axis] : Math.PI + angles[at + axis];
    const ownWay = shortWay(change[axis]);
    const otherWay = shortWay(other - before[axis]);
    saving += ownWay * ownWay - otherWay * otherWay;
  }
  for (let axis = 0; axis < 3; axis++) {
    let angle = angles[at + axis];
    if (saving > 0) angle = axis === middle ? Math.PI - angle : Math.PI + angle;
    angles[at + axis] = angle + TURN * Math.round((before[axis] - angle) / TURN);
  }
}

/** In gimbal lock only the sum or difference of the first and last angles counts, so the last can stay as it was. */
export function keepLastIfLocked(angles: Float64Array, at: number, had: Angles, order: string): void {
  const first = axisAt(order, 0);
  const middle = axisAt(order, 1);
  const last = axisAt(order, 2);
  const sine = Math.sin(angles[at + middle]);
  if (!(Math.abs(sine) >= LOCKED)) return;
  note(angles, at, had);
  if (Number.isNaN(change[last])) return;
  const sign = Math.sign(sine) * (middle === (first + 1) % 3 ? 1 : -1);
  angles[at + first] += sign * change[last];
  angles[at + last] = before[last];
}
