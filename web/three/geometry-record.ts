// What this library keeps for a geometry. It hangs on the geometry behind a function, so that it is the same
// whether the geometry is reached raw or through a state library's proxy.
import type { BufferGeometry, InstancedMesh } from 'three';
import type { Warpable } from '../warps/warpable.js';
import type { Instances } from './handle.js';

export interface GeometryRecord {
  warpable?: Warpable;
  /** Its vertices as a target, and a way to name one more object that shows them. */
  points?: { readonly target: Instances; showIn(cloud: object): void };
  /** The instanced meshes that have been seen to use it; see instanced-bounds.ts. */
  readonly meshes: WeakRef<InstancedMesh>[];
  readonly seen: WeakSet<InstancedMesh>;
}

const RECORD = /* @__PURE__ */ Symbol('tweenwarp');

export function findRecord(geometry: BufferGeometry): GeometryRecord | undefined {
  return (geometry as { [RECORD]?: () => GeometryRecord } | undefined)?.[RECORD]?.();
}

export function recordOf(geometry: BufferGeometry): GeometryRecord {
  const record = findRecord(geometry) ?? { meshes: [], seen: new WeakSet() };
  if (!(RECORD in geometry)) Object.defineProperty(geometry, RECORD, { value: () => record });
  return record;
}
