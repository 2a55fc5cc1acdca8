// An InstancedMesh keeps bounds of its own, made from its geometry's, and a warp of that geometry outdates them.
import type { InstancedMesh } from 'three';
import { type GeometryRecord, findRecord, recordOf } from './geometry-record.js';

/** A mesh passes through one of these whenever its bounds are made, and whenever it is rendered or picked. */
const METHODS = [
  'computeBoundingBox',
  'computeBoundingSphere',
  'updateMatrixWorld',
  'onBeforeRender',
  'raycast',
] as const;

let watching = false;

/** three.js computes them again when it next needs them. */
function dropBounds(mesh: InstancedMesh): void {
  mesh.boundingBox = null;
  mesh.boundingSphere = null;
}

/** From now on, warps of the mesh's geometry drop the mesh's bounds. */
export function followGeometry(mesh: InstancedMesh): void {
  const { meshes, seen, warpable } = recordOf(mesh.geometry);
  if (seen.has(mesh)) return;
  seen.add(mesh);
  meshes.push(new WeakRef(mesh));
  if (warpable?.version) dropBounds(mesh);
}

/** A geometry does not know its meshes, so this has each mesh that uses a warpable one make itself known. */
export function watchInstancedMeshes(prototype: InstancedMesh): void {
  if (watching) return;
  watching = true;
  const methods = prototype as Record<(typeof METHODS)[number], (...all: never[]) => void>;
  for (const name of METHODS) {
    const method = methods[name];
    methods[name] = function (this: InstancedMesh, ...all) {
      if (findRecord(this.geometry)) followGeometry(this);
      return method.apply(this, all);
    };
  }
}

/** The geometry's bounds have changed. */
export function dropInstancedBounds(record: GeometryRecord): void {
  const { meshes } = record;
  let kept = 0;
  for (let index = 0; index < meshes.length; index++) {
    const mesh = meshes[index].deref();
    if (!mesh) continue;
    meshes[kept++] = meshes[index];
    if (findRecord(mesh.geometry) === record) dropBounds(mesh);
  }
  meshes.length = kept;
}
