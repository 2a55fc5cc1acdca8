// The steps that turn a pose by an angle.
import { finite } from '../runtime/checks.js';
import {
  type Amount,
  FLAG,
  type Motion,
  type Operation,
  type Param,
  type Step,
  type StepType,
  type TimingOptions,
  stepMotion,
} from '../timeline/extend.js';
import { ANGLE, AXIS, POINT, type Point, type Vec3 } from './amounts.js';
import { isFlatTarget, poseFamily, poseOperation } from './family.js';
import { Channel, countTurnsKernel, orbitKernel, rotateKernel } from './generated.js';
import { ORIGIN, SPACE, relativeTraits } from './relative-steps.js';

export interface TurnOptions extends TimingOptions {
  /** The angle that it starts with, in radians; 0 by default. */
  from?: Amount<number>;
  /** y by default, and z for 2D objects. */
  axis?: Amount<Vec3>;
}

/** The options of `rotate`. */
export interface RotateOptions extends TurnOptions {
  /** `'local'` by default: the axis is the object's own. */
  space?: 'parent' | 'local';
}

/** The options of `orbit`. */
export interface OrbitOptions extends TurnOptions {
  /** The point that it goes round; the parent's origin by default. */
  pivot?: Amount<Point>;
  /** Whether the orientation turns too; it does by default. */
  orient?: boolean;
}

/** The params that both kernels start with. */
interface Turn {
  readonly from: Param[];
  readonly angle: Param[];
  readonly axis: Param[];
  /** Which of +x, +y and +z the axis is for all instances, or -1. */
  readonly mainAxis: number;
}

const Y_AXIS = [0, 1, 0];
const Z_AXIS = [0, 0, 1];

function lowerTurn({ type, value, options }: Step<Amount<number>, TurnOptions>, flat: boolean): Turn {
  const axis = options.axis ? AXIS.lower(options.axis, `${type.name}: axis`) : flat ? Z_AXIS : Y_AXIS;
  const hasTwoZeros = axis.indexOf(0) !== axis.lastIndexOf(0);
  return {
    from: ANGLE.lower(options.from ?? 0, `${type.name}: from`),
    angle: ANGLE.lower(value, `${type.name}: angle`),
    axis,
    mainAxis: hasTwoZeros ? axis.indexOf(1) : -1,
  };
}

/** A 2D object has no use for shear, so an entry of it counts the whole turns that its quaternion forgets. */
function countingTurns(operation: Operation, turn: Turn): Operation[] {
  if (turn.axis[2] === 0) return [operation];
  const params = countTurnsKernel.params(turn);
  return [operation, poseOperation(operation.name, countTurnsKernel, params, { changes: Channel.Shear })];
}

export const ROTATE: StepType<Amount<number>, RotateOptions> = {
  name: 'rotate',
  family: poseFamily,
  value: ['angle', ANGLE],
  options: { axis: AXIS, from: ANGLE, space: SPACE },
  readsTarget: true,
  traits: relativeTraits,
  lower(step, { target }) {
    const flat = isFlatTarget(target);
    const turn = lowerTurn(step, flat);
    const { from, angle, axis, mainAxis } = turn;
    const params = rotateKernel.params({
      from,
      angle,
      axis,
      mainAxis,
      local: step.options.space !== 'parent',
    });
    const operation = poseOperation('rotate', rotateKernel, params, { changes: Channel.Orientation });
    return flat ? countingTurns(operation, turn) : [operation];
  },
};

/** Turns in place by `angle` radians, any number of turns. */
export function rotate(angle: Amount<number>, settings?: RotateOptions): Motion {
  return stepMotion(ROTATE, angle, settings);
}

export const ORBIT: StepType<Amount<number>, OrbitOptions> = {
  name: 'orbit',
  family: poseFamily,
  value: ['angle', ANGLE],
  options: { axis: AXIS, pivot: POINT, from: ANGLE, orient: FLAG },
  readsTarget: true,
  traits: relativeTraits,
  lower(step, { target }) {
    const flat = isFlatTarget(target);
    const turn = lowerTurn(step, flat);
    const { from, angle, axis, mainAxis } = turn;
    const { orient: orients = true } = step.options;
    const pivot = POINT.lower(step.options.pivot ?? ORIGIN, 'orbit: pivot');
    const params = orbitKernel.params({ from, angle, axis, mainAxis, pivot, orients });
    const changes = orients ? Channel.Position | Channel.Orientation : Channel.Position;
    const operation = poseOperation('orbit', orbitKernel, params, { changes, reads: Channel.Position });
    return flat && orients ? countingTurns(operation, turn) : [operation];
  },
};

/** Goes round a pivot by `angle` radians. */
export function orbit(angle: Amount<number>, settings?: OrbitOptions): Motion {
  return stepMotion(ORBIT, angle, settings);
}

/** Degrees as radians. */
export function deg(degrees: number): number {
  return (finite(degrees, 'deg: degrees') * Math.PI) / 180;
}
