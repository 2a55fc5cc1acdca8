import { isList, isObject, wrongType } from '../runtime/checks.js';
import {
  AmountType,
  type Argument,
  type Motion,
  type StepType,
  type TimingOptions,
  implied,
  stepMotion,
} from '../timeline/extend.js';
import { AXIS, POINT, type Point, type Vec3 } from './amounts.js';
import { aimCore } from './core.js';
import { poseFamily, poseOperation } from './family.js';
import { Channel, lookAtKernel } from './generated.js';
import { type LookOperation, startAiming } from './lookers.js';
import type { Coordinates, SceneObject } from './scene.js';

/** The options of `lookAt`. */
export interface LookAtOptions extends TimingOptions {
  /** In world space. By default it is the object's own `up`, or else +y. */
  up?: Vec3;
}

/** A point, or something with a position. All but an array of numbers are read again at every update. */
export type Subject =
  | Point
  | SceneObject
  | {
      /** The point to face. */
      readonly position: Point;
    };

const SUBJECT: Argument<Subject> = {
  form: ['axes', 'target'],
  check(subject, name) {
    if (!isObject(subject)) throw wrongType(name, 'a point or an Object3D', subject);
    const placed = isObject(subject.position);
    POINT.reader.read(placed ? subject.position : subject, placed ? `${name}.position` : name, [], 0);
    return (isList(subject) ? Array.from(subject) : subject) as Subject;
  },
};

const UP: Argument<Vec3> = {
  form: 'vector',
  check(up, name) {
    AXIS.reader.read(up, name, [], 0);
    return (isList(up) ? Array.from(up) : AXIS.check(up, name)) as Vec3;
  },
};

/** The columns in which the core keeps each instance's goal. They start as zeros. */
const GOALS = /* @__PURE__ */ new AmountType<undefined>({
  form: 'orientation',
  width: 4,
  strides: [],
  read() {},
});

const coordinatesOf = ([x, y, z]: readonly number[]): Coordinates => ({ x, y, z });

export const LOOK_AT: StepType<Subject, LookAtOptions> = {
  name: 'lookAt',
  family: poseFamily,
  value: ['subject', SUBJECT],
  options: { up: UP },
  traits: () => ({ goal: true, grounded: true }),
  lower({ value, options: { up } }) {
    // Nothing else starts the part that has the kernel.
    aimCore();
    const params = lookAtKernel.params({
      goal: GOALS.lower(
        implied(() => undefined),
        'lookAt',
      ),
    });
    const operation: LookOperation = {
      ...poseOperation('lookAt', lookAtKernel, params, { changes: Channel.Orientation, goal: true }),
      attached: startAiming,
      subject: Array.isArray(value) ? coordinatesOf(value as number[]) : value,
      up: up && coordinatesOf(AXIS.lower(up, 'lookAt: up') as number[]),
    };
    return [operation];
  },
};

/**
 * Turns toward `subject`, as `Object3D.lookAt` would, and then keeps facing it for as long as the play is unfinished or
 * `persist`. It aims from the final position beneath overlays, once the update has moved everything else.
 */
export function lookAt(subject: Subject, settings?: LookAtOptions): Motion {
  if (settings?.accumulate === true)
    throw new RangeError(
      'lookAt: accumulate is refused, since every run aims at the same subject; leave it out',
    );
  return stepMotion(LOOK_AT, subject, settings);
}
