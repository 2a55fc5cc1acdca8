// The absolute steps, which blend whatever the steps before them give toward a goal.
import {
  type Amount,
  type GoalOptions,
  type Motion,
  type Operation,
  type Param,
  type StepTraits,
  type StepType,
  lowerGoal,
  stepMotion,
} from '../timeline/extend.js';
import {
  type Axes,
  FLAT_ORIENTATION,
  ORIENTATION,
  type Orientation,
  POSITION,
  SIZE,
  byAxes,
} from './amounts.js';
import { isFlatTarget, poseFamily, poseOperation, vectorGoal } from './family.js';
import { Channel, rotateToKernel } from './generated.js';

type GoalType<Value> = StepType<Amount<Value>, GoalOptions<Amount<Value>>>;

export function poseGoalTraits({ options }: { readonly options: object }): StepTraits {
  const jumps = 'from' in options;
  return { goal: true, grounded: true, jumps, accumulates: !jumps };
}

/** `goal` are the params made of `amount`. */
function vectorOperation(name: string, amount: unknown, goal: Param[], scales: boolean): Operation {
  return byAxes([[amount, goal]], (axes) => {
    const { kernel, params, changes } = vectorGoal(goal, axes, scales);
    return poseOperation(name, kernel, params, { changes, goal: true });
  });
}

export const MOVE_TO: GoalType<Axes> = {
  name: 'moveTo',
  chasable: true,
  throwable: true,
  family: poseFamily,
  value: ['position', POSITION],
  options: { from: POSITION },
  traits: poseGoalTraits,
  lower: (step) =>
    lowerGoal(step, (value, name) => [vectorOperation('moveTo', value, POSITION.lower(value, name), false)]),
};

/** Moves to `position`, from wherever it is. */
export function moveTo(position: Amount<Axes>, settings?: GoalOptions<Amount<Axes>>): Motion {
  return stepMotion(MOVE_TO, position, settings);
}

export const SCALE_TO: GoalType<number | Axes> = {
  name: 'scaleTo',
  chasable: true,
  family: poseFamily,
  value: ['size', SIZE],
  options: { from: SIZE },
  traits: poseGoalTraits,
  lower: (step) =>
    lowerGoal(step, (value, name) => [vectorOperation('scaleTo', value, SIZE.lower(value, name), true)]),
};

/** Brings the scale to `size`. */
export function scaleTo(size: Amount<number | Axes>, settings?: GoalOptions<Amount<number | Axes>>): Motion {
  return stepMotion(SCALE_TO, size, settings);
}

export const ROTATE_TO: GoalType<Orientation | number> = {
  name: 'rotateTo',
  chasable: true,
  family: poseFamily,
  value: ['orientation', FLAT_ORIENTATION],
  options: { from: FLAT_ORIENTATION },
  readsTarget: true,
  traits: poseGoalTraits,
  lower(step, { target }) {
    const kind = isFlatTarget(target) ? FLAT_ORIENTATION : ORIENTATION;
    return lowerGoal(step, (value, name) => {
      const params = rotateToKernel.params({ goal: kind.lower(value as Amount<Orientation>, name) });
      return [
        poseOperation('rotateTo', rotateToKernel, params, { changes: Channel.Orientation, goal: true }),
      ];
    });
  },
};

/** Turns to `orientation` the short way: a quaternion, an Euler, three angles in XYZ order, or a 2D object's angle. */
export function rotateTo(
  orientation: Amount<Orientation | number>,
  settings?: GoalOptions<Amount<Orientation | number>>,
): Motion {
  return stepMotion(ROTATE_TO, orientation, settings);
}
