// Tells the kinds of pose target apart, and attaches tracks to them.
import { isFloat32Array, isObject, outOfRange, wrongType } from '../runtime/checks.js';
import { INSTANCES, type InstancesTarget, type StepFamily } from '../timeline/extend.js';
import { Channel, vectorToKernel } from './generated.js';
import { attachToMatrices } from './matrix-output.js';
import { type SpatialObject, isFlatObject, isSpatialObject } from './object-io.js';
import { attachToObjects } from './object-output.js';

const TARGETS =
  'a Float32Array of matrices, instances(mesh), an object with position, scale and quaternion or rotation, ' +
  'or an array of such objects';

/** Whether it holds only 2D display objects. */
export function isFlatTarget(target: unknown): boolean {
  return Array.isArray(target) ? target.every(isFlatObject) : isFlatObject(target);
}

const isPosed = (value: unknown) => isSpatialObject(value) || isFlatObject(value);

export const poseFamily: StepFamily = {
  count(target, stepName) {
    if (isFloat32Array(target)) {
      if (target.length % 16 === 0) return target.length / 16;
      throw outOfRange(`${stepName}: the length of an array of matrices`, 'a multiple of 16', target.length);
    }
    if (isObject(target) && INSTANCES in target) return (target as unknown as InstancesTarget).count;
    // An array's members are checked as they are attached, so that `only` costs only its own.
    if (Array.isArray(target)) return target.length;
    if (isPosed(target)) return 1;
    throw wrongType(`${stepName}: the target`, TARGETS, target);
  },

  attach(track) {
    const { target, selection } = track;
    if (isFloat32Array(target)) return attachToMatrices(track, target);
    if (INSTANCES in target) {
      const { matrices } = (target as InstancesTarget)[INSTANCES];
      return attachToMatrices(track, matrices.array, matrices);
    }
    const objects = Array.from({ length: selection.size }, (_, place) => {
      const index = selection.indexAt(place);
      const object: unknown = Array.isArray(target) ? target[index] : target;
      if (isPosed(object)) return object as object;
      throw wrongType(
        `play: object ${index} of the target`,
        'an object with position, scale and quaternion',
        object,
      );
    });
    attachToObjects(track, objects);
  },

  standIn(member, [holder], goalsFor) {
    const { position, scale } = member as SpatialObject;
    const goals = goalsFor('xyz');
    if (!goals || (holder !== position && holder !== scale)) return;
    const changes = holder === scale ? Channel.Scale : Channel.Position;
    const [keepsX, keepsY, keepsZ] = goals.map((goal) => goal === undefined);
    const goal = goals.map((each) => each ?? 0);
    return {
      kernel: vectorToKernel,
      params: vectorToKernel.params({ goal, scales: holder === scale, keepsX, keepsY, keepsZ }),
      changes,
      // What lies beneath shows through the axes that are left alone.
      reads: keepsX || keepsY || keepsZ ? changes : 0,
    };
  },
};
