// The absolute steps, which blend whatever the steps before them give toward a goal.
import {
  type Amount,
  type Motion,
  type Operation,
  type Param,
  type StepTraits,
  type StepType,
  type TimingOptions,
  stepMotion,
} from '../timeline/extend.js';
import { FACTORS, ORIENTATION, type Orientation, VECTOR, type Vec3 } from './amounts.js';
import { poseFamily, poseOperation } from './family.js';
import { Channel, rotateToKernel, vectorToKernel } from './generated.js';

const POSE_GOAL: StepTraits = { goal: true, grounded: true, accumulates: true };

function vectorGoal(name: string, goal: Param[], changes: Channel): Operation {
  const scales = changes === Channel.Scale;
  const params = vectorToKernel.params({ goal, scales, keepsX: false, keepsY: false, keepsZ: false });
  return poseOperation(name, vectorToKernel, params, { changes, goal: true });
}

export const MOVE_TO: StepType<Amount<Vec3>> = {
  name: 'moveTo',
  family: poseFamily,
  value: ['position', VECTOR],
  traits: () => POSE_GOAL,
  lower: ({ value }) => [vectorGoal('moveTo', VECTOR.lower(value, 'moveTo: position'), Channel.Position)],
};

/** Moves to `position`, from wherever it is. */
export function moveTo(position: Amount<Vec3>, timing?: TimingOptions): Motion {
  return stepMotion(MOVE_TO, position, timing);
}

export const SCALE_TO: StepType<Amount<number | Vec3>> = {
  name: 'scaleTo',
  family: poseFamily,
  value: ['size', FACTORS],
  traits: () => POSE_GOAL,
  lower: ({ value }) => [vectorGoal('scaleTo', FACTORS.lower(value, 'scaleTo: size'), Channel.Scale)],
};

/** Brings the scale to `size`. */
export function scaleTo(size: Amount<number | Vec3>, timing?: TimingOptions): Motion {
  return stepMotion(SCALE_TO, size, timing);
}

export const ROTATE_TO: StepType<Amount<Orientation>> = {
  name: 'rotateTo',
  family: poseFamily,
  value: ['orientation', ORIENTATION],
  traits: () => POSE_GOAL,
  lower({ value }) {
    const params = rotateToKernel.params({ goal: ORIENTATION.lower(value, 'rotateTo: orientation') });
    return [poseOperation('rotateTo', rotateToKernel, params, { changes: Channel.Orientation, goal: true })];
  },
};

/** Turns to `orientation` the short way: a quaternion, an Euler, or three angles in XYZ order. */
export function rotateTo(orientation: Amount<Orientation>, timing?: TimingOptions): Motion {
  return stepMotion(ROTATE_TO, orientation, timing);
}
