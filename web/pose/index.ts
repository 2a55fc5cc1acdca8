export type { Axes, Orientation, Point, Vec3 } from './amounts.js';
export { type FollowOptions, type Path, follow } from './follow.js';
export {
  type MoveToOptions,
  type OrientationGoal,
  type PositionGoal,
  type RotateToOptions,
  moveTo,
  rotateTo,
  scaleTo,
} from './goal-steps.js';
export { type LookAtOptions, type Subject, lookAt } from './look-at.js';
export {
  type ScaleOptions,
  type ShearAmounts,
  type TranslateOptions,
  scale,
  shear,
  translate,
} from './relative-steps.js';
export type { SceneObject } from './scene.js';
export { type ShakeOptions, shake } from './shake.js';
export { type OrbitOptions, type RotateOptions, deg, orbit, rotate } from './turn-steps.js';
