import { type BatchedMesh, Box3, InstancedBufferAttribute, type InstancedMesh, Sphere } from 'three';
import { isObject, wrongType } from '../runtime/checks.js';
import { suggestAdapter } from '../timeline/extend.js';
import { batchedMeshTarget } from './batched-mesh.js';
import { type Instances, handleOf } from './handle.js';
import { instancedMeshTarget } from './instanced-mesh.js';
import { checkRevision } from './revision.js';

/**
 * The first `mesh.count` instances of an InstancedMesh, or those of a BatchedMesh by their ids, as a target. It flags
 * the uploads and keeps the mesh's bounds true. The mesh itself, as a target, moves as a whole.
 */
export function instances(mesh: InstancedMesh | BatchedMesh): Instances {
  checkRevision('instances');
  const given: unknown = mesh;
  if (!isObject(given) || !(given.isInstancedMesh || given.isBatchedMesh))
    throw suggestAdapter(wrongType('instances: mesh', 'an InstancedMesh or a BatchedMesh', given), given);
  return handleOf(mesh, () =>
    'isBatchedMesh' in mesh
      ? batchedMeshTarget(mesh)
      : instancedMeshTarget(mesh, { Box3, Sphere, InstancedBufferAttribute }),
  );
}
