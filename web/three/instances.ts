import type { BatchedMesh, InstancedMesh } from 'three';
import { isObject, wrongType } from '../runtime/checks.js';
import { suggestAdapter } from '../timeline/extend.js';
import { batchedMeshTarget } from './batched-mesh.js';
import { type Instances, InstancesHandle } from './handle.js';
import { instancedMeshTarget } from './instanced-mesh.js';
import { checkRevision } from './revision.js';

const targets = /* @__PURE__ */ new WeakMap<object, Instances>();

/**
 * The first `mesh.count` instances of an InstancedMesh, or those of a BatchedMesh by their ids, as a target. It flags
 * the uploads and keeps the mesh's bounds true. The mesh itself, as a target, moves as a whole.
 */
export function instances(mesh: InstancedMesh | BatchedMesh): Instances {
  checkRevision('instances');
  const given: unknown = mesh;
  if (!isObject(given) || !(given.isInstancedMesh || given.isBatchedMesh))
    throw suggestAdapter(wrongType('instances: mesh', 'an InstancedMesh or a BatchedMesh', given), given);
  let handle = targets.get(mesh);
  if (handle) return handle;
  handle = new InstancesHandle('isBatchedMesh' in mesh ? batchedMeshTarget(mesh) : instancedMeshTarget(mesh));
  targets.set(mesh, handle);
  return handle;
}
