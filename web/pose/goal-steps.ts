// The absolute steps, which blend whatever the steps before them give toward a goal.
import {
  type Adjuster,
  type Amount,
  type GoalOptions,
  type Motion,
  type Operation,
  type Param,
  type StepTraits,
  type StepType,
  Choice,
  lowerGoal,
  stepMotion,
} from '../timeline/extend.js';
import {
  type Axes,
  FLAT_ORIENTATION,
  ORIENTATION,
  type Orientation,
  POINT,
  POSITION,
  type Point,
  SIZE,
  VECTOR,
  axesNamedBy,
  byAxes,
} from './amounts.js';
import { isFlatTarget, poseFamily, poseOperation, vectorGoal } from './family.js';
import { Channel, moveAroundKernel, rotateToKernel } from './generated.js';
import { type SceneObject, isObject3D } from './scene.js';
import { WORLD_ORIENTATION, WORLD_POSITION, lowerPlaced, orObject } from './world-goals.js';

/** Where `moveTo` goes: some axes, for all instances or for each, or the place of an `Object3D`. */
export type PositionGoal = Amount<Axes> | SceneObject;
/** What `rotateTo` turns to: an orientation, a 2D object's angle, or that of an `Object3D`. */
export type OrientationGoal = Amount<Orientation | number> | SceneObject;

interface SpaceOptions<Value> extends GoalOptions<Value> {
  /** `'parent'` by default. World space, and an Object3D, are read when it is played. */
  space?: 'parent' | 'world';
}

/** The options of `moveTo`. */
export interface MoveToOptions extends SpaceOptions<PositionGoal> {
  /** Swings round this point, instead of going straight. */
  around?: Amount<Point> | SceneObject;
}

/**
 * The options of `rotateTo`.
 * @interface
 */
export type RotateToOptions = SpaceOptions<OrientationGoal>;

const GOAL_SPACE = /* @__PURE__ */ new Choice(['parent', 'world']);
const PLACE = /* @__PURE__ */ orObject(POSITION);
const TURN = /* @__PURE__ */ orObject(FLAT_ORIENTATION);
const ALL_AXES = 7;

type GoalType<Value> = StepType<Amount<Value>, GoalOptions<Amount<Value>>>;

function poseGoalTraits({ options }: { readonly options: object }): StepTraits {
  const jumps = 'from' in options;
  return { goal: true, grounded: true, jumps, accumulates: !jumps && !('around' in options) };
}

/** `goal` are the params made of `amount`. */
function vectorOperation(name: string, amount: unknown, goal: Param[], scales: boolean): Operation {
  const operation = (axes: number) => {
    const { kernel, params, changes } = vectorGoal(goal, axes, scales);
    return poseOperation(name, kernel, params, { changes, goal: true });
  };
  return byAxes(operation, axesNamedBy(amount, goal));
}

const needsAllAxes = ({ around, space }: MoveToOptions) => around !== undefined || space === 'world';
const withAllAxes = (name: string) => `moveTo, which needs all three axes for around or world space: ${name}`;

/** 2D objects swing in their plane. */
const ownUps: Adjuster = (target) => {
  const up = isFlatTarget(target) ? [0, 0, 1] : [0, 1, 0];
  return (out, at) => out.set(up, at);
};

export const MOVE_TO: StepType<PositionGoal, MoveToOptions> = {
  name: 'moveTo',
  chasable: true,
  throwable: true,
  family: poseFamily,
  value: ['position', PLACE],
  options: { from: PLACE, space: GOAL_SPACE, around: /* @__PURE__ */ orObject(POINT) },
  check({ value, options }) {
    if (!needsAllAxes(options)) return;
    for (const [key, place] of Object.entries({ position: value, from: options.from }))
      if (place && !isObject3D(place)) VECTOR.check(place, withAllAxes(key));
  },
  traits: poseGoalTraits,
  lower(step) {
    const { around, space } = step.options;
    const world = space === 'world';
    return lowerGoal(step, (value, name) => {
      if (!needsAllAxes(step.options) && !isObject3D(value))
        return [vectorOperation('moveTo', value, POSITION.lower(value as Amount<Axes>, name), false)];
      const goal = lowerPlaced(VECTOR, WORLD_POSITION, value, name, world);
      const { kernel, params, changes } = vectorGoal(goal, ALL_AXES, false);
      if (!around) return [poseOperation('moveTo', kernel, params, { changes, goal: true })];
      const center = lowerPlaced(POINT, WORLD_POSITION, around, 'moveTo: around', world);
      const swing = moveAroundKernel.params({ goal, center, up: VECTOR.lower([0, 0, 0], name, ownUps) });
      return [poseOperation('moveTo', moveAroundKernel, swing, { changes, reads: changes, goal: true })];
    });
  },
};

/** Moves to `position`, or to where an Object3D is when this is played, from wherever it is. */
export function moveTo(position: PositionGoal, settings?: MoveToOptions): Motion {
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

export const ROTATE_TO: StepType<OrientationGoal, RotateToOptions> = {
  name: 'rotateTo',
  chasable: true,
  family: poseFamily,
  value: ['orientation', TURN],
  options: { from: TURN, space: GOAL_SPACE },
  readsTarget: true,
  traits: poseGoalTraits,
  lower(step, { target }) {
    const kind = isFlatTarget(target) ? FLAT_ORIENTATION : ORIENTATION;
    return lowerGoal(step, (value, name) => {
      const goal = lowerPlaced(kind, WORLD_ORIENTATION, value, name, step.options.space === 'world');
      const params = rotateToKernel.params({ goal });
      return [
        poseOperation('rotateTo', rotateToKernel, params, { changes: Channel.Orientation, goal: true }),
      ];
    });
  },
};

/**
 * Turns to `orientation` the short way: a quaternion, an Euler, three angles in XYZ order, a 2D object's angle, or that
 * which an Object3D has when this is played.
 */
export function rotateTo(orientation: OrientationGoal, settings?: RotateToOptions): Motion {
  return stepMotion(ROTATE_TO, orientation, settings);
}
