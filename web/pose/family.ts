// Tells the kinds of pose target apart, and attaches tracks to them.
import { isFloat32Array, isObject, outOfRange, wrongType } from '../runtime/checks.js';
import {
  INSTANCES,
  type InstanceParts,
  type Kernel,
  type Operation,
  type Param,
  type StepFamily,
  type Track,
  isDestroyed,
  isInstances,
  suggestAdapter,
  unsuited,
} from '../timeline/extend.js';
import { Channel, vectorToKernel } from './generated.js';
import { attachToMatrices } from './matrix-output.js';
import { type SpatialObject, isFlatObject, isSpatialObject } from './object-io.js';
import { attachToObjects } from './object-output.js';
import type { PoseOperation } from './operation.js';
import { isContainer } from './scene.js';

const TARGETS =
  'a Float32Array of matrices, instances(mesh), an object with position, scale and quaternion or rotation, ' +
  'or an array of such objects';

/** Points bring their own output, so that apps without any do not hold it. */
export interface PointParts extends InstanceParts {
  attachPoses(track: Track, operations: readonly Operation[]): void;
}

function attachToInstances(
  track: Track,
  operations: readonly Operation[],
  parts: InstanceParts | PointParts,
): void {
  if (parts.matrices) attachToMatrices(track, parts.matrices.array, parts.matrices);
  else if ('attachPoses' in parts) parts.attachPoses(track, operations);
  else throw unsuited(operations[0].name, parts, 'use points(cloud), or valuesTo({ x, y, z })');
}

/** Whether it holds only 2D display objects. */
export function isFlatTarget(target: unknown): boolean {
  return Array.isArray(target) ? target.every(isFlatObject) : isFlatObject(target);
}

export const poseFamily: StepFamily = {
  count(target, stepName) {
    if (isFloat32Array(target)) {
      if (target.length % 16 === 0) return target.length / 16;
      throw outOfRange(
        `${stepName}: the length of an array of matrices`,
        'a multiple of 16 (for positions, play on points(cloud))',
        target.length,
      );
    }
    if (isInstances(target)) return target.count;
    // An array's members are checked as they are attached, so that `only` costs only its own.
    if (Array.isArray(target)) return target.length;
    if (isSpatialObject(target) || isFlatObject(target)) return 1;
    if (isObject(target) && isDestroyed(target))
      throw new TypeError(`${stepName}: the target has been destroyed`);
    const error = wrongType(`${stepName}: the target`, TARGETS, target);
    if (isObject(target) && 'x' in target)
      throw new TypeError(`${error.message}; play on the object that it belongs to, or use valuesTo`);
    // `attribute` takes no pose steps, so an attribute is advised as its geometry would be.
    const isAttribute = isObject(target) && 'itemSize' in target;
    throw suggestAdapter(error, isAttribute ? { isBufferGeometry: true } : target);
  },

  attach(track, operations) {
    const { target } = track;
    if (isFloat32Array(target)) {
      attachToMatrices(track, target);
    } else if (isInstances(target)) {
      attachToInstances(track, operations, target[INSTANCES]);
    } else {
      attachToObjects(track, operations);
    }
    for (const { attached } of operations as readonly PoseOperation[]) attached?.(track, operations);
  },

  takeOver(member, [holder], goalsFor) {
    const { position, scale } = member as SpatialObject;
    const goals = goalsFor('xyz');
    // The x and y of a PixiJS container or particle are its position.
    const isOwn = holder === member && isFlatObject(member) && (!position || isContainer(member));
    if (!goals || (holder !== position && holder !== scale && !isOwn)) return;
    const axes = goals.reduce(
      (named: number, goal, axis) => (goal === undefined ? named : named | (1 << axis)),
      0,
    );
    if (!axes) return;
    const goal = goals.map((each) => each ?? 0);
    return vectorGoal(goal, axes, holder === scale);
  },
};

/** The kernel, params and channels of a goal for some `axes` of the position, or of the scale. */
export function vectorGoal(goal: readonly Param[], axes: number, scales: boolean) {
  const params = vectorToKernel.params({
    goal,
    scales,
    keepsX: !(axes & 1),
    keepsY: !(axes & 2),
    keepsZ: !(axes & 4),
  });
  return { kernel: vectorToKernel, params, changes: axes * (scales ? Channel.ScaleX : Channel.PositionX) };
}

export function poseOperation(
  name: string,
  kernel: Kernel,
  params: readonly Param[],
  {
    changes,
    reads = 0,
    goal = false,
    needsMatrix = false,
  }: Pick<PoseOperation, 'changes' | 'reads' | 'goal' | 'needsMatrix'>,
): PoseOperation {
  return { name, family: poseFamily, kernel, params, changes, reads, goal, needsMatrix };
}
