import type { InstancedMesh } from 'three';
import type { MeshClasses } from '../three/instanced-mesh.js';

/** This entry must load without three.js, for `gpuMatrices`, so it finds the classes that it needs on an empty mesh. */
export function classesOf(mesh: InstancedMesh): MeshClasses {
  // A subclass may take other arguments, so this goes up to InstancedMesh itself.
  let prototype = Object.getPrototypeOf(mesh) as InstancedMesh;
  while ('getMatrixAt' in Object.getPrototypeOf(prototype)) prototype = Object.getPrototypeOf(prototype);
  const empty = new (prototype.constructor as typeof InstancedMesh)(undefined, undefined, 0);
  empty.computeBoundingBox();
  empty.computeBoundingSphere();
  return {
    Box3: empty.boundingBox?.constructor,
    Sphere: empty.boundingSphere?.constructor,
    InstancedBufferAttribute: empty.instanceMatrix.constructor,
  } as MeshClasses;
}
