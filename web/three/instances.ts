import { Box3, InstancedBufferAttribute, type InstancedMesh, Sphere } from 'three';
import { isObject, wrongType } from '../runtime/checks.js';
import {
  INNER,
  INSTANCES,
  type InstanceArray,
  type InstanceMatrices,
  type InstancesTarget,
} from '../timeline/extend.js';
import { floatsOf, holdsPlainFloats } from './attributes.js';
import { followGeometry } from './instanced-bounds.js';
import { flagUpload } from './uploads.js';
import { checkRevision } from './revision.js';

class Matrices implements InstanceMatrices {
  constructor(private readonly mesh: InstancedMesh) {}

  get array(): Float32Array {
    return this.mesh.instanceMatrix.array as Float32Array;
  }

  get radius(): number {
    const { geometry } = this.mesh;
    followGeometry(this.mesh);
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    const { center, radius } = geometry.boundingSphere as Sphere;
    // The margin covers the rounding of floats.
    return (center.length() + Math.max(radius, 0)) * 1.00001;
  }

  written(first: number, end: number): void {
    this.end = end;
    flagUpload(this.mesh, this.mesh.instanceMatrix, first, end);
  }

  /** Bounds are replaced when every instance has moved, and otherwise grown, which costs only those that have. */
  moved(box: Float64Array, count: number): void {
    const { mesh } = this;
    const moved = (this.box ??= new Box3()).setFromArray(box);
    const around = moved.getBoundingSphere((this.sphere ??= new Sphere()));
    // `mesh.count` may have been lowered since the play began, so that they could be other instances.
    if (count >= mesh.count && count === this.end) {
      (mesh.boundingBox ??= new Box3()).copy(moved);
      (mesh.boundingSphere ??= new Sphere()).copy(around);
    } else {
      // three.js computes bounds that are still null when it first needs them.
      mesh.boundingBox?.union(moved);
      mesh.boundingSphere?.union(around);
    }
  }

  /** Of the instances just written. */
  private end = 0;
  private box?: Box3;
  private sphere?: Sphere;
}

const countOf = (mesh: InstancedMesh) => Math.min(mesh.count, mesh.instanceMatrix.count);

class Colors implements InstanceArray {
  /** The last array that was found fit. It is asked for at each block of each frame. */
  private checked: Float32Array | undefined = undefined;

  constructor(private readonly mesh: InstancedMesh) {}

  get array(): Float32Array {
    const { mesh, checked } = this;
    const given = mesh.instanceColor;
    if (!given || given.count < countOf(mesh)) return this.replace();
    if (given.array === checked) return checked;
    // WebGPURenderer pads a storage attribute to four floats an instance when it first draws it.
    const fits = holdsPlainFloats(given) && !('isStorageInstancedBufferAttribute' in given);
    return fits ? (this.checked = given.array as Float32Array) : this.replace();
  }

  written(first: number, end: number): void {
    const { mesh } = this;
    if (mesh.instanceColor) flagUpload(mesh, mesh.instanceColor, first, end);
  }

  private replace(): Float32Array {
    const { mesh } = this;
    const given = mesh.instanceColor;
    // White, as the instances were drawn without one.
    const colors = new Float32Array(3 * mesh.instanceMatrix.count).fill(1);
    mesh.instanceColor = new InstancedBufferAttribute(colors, 3);
    if (given) {
      colors.set(floatsOf(given).subarray(0, colors.length));
      mesh.instanceColor.setUsage(given.usage);
    }
    // WebGPURenderer looks for instance colours only when it rebuilds a material.
    for (const material of [mesh.material].flat()) if (material) material.needsUpdate = true;
    return (this.checked = colors);
  }
}

/** The instances of an InstancedMesh, as a target. */
export interface Instances {
  /** The number of instances that a play drives. */
  readonly count: number;
}

/** What users hold. State libraries copy plain objects and wrap others, so it is a class with only a function in it. */
class InstancesHandle implements Instances {
  readonly [INNER]: () => InstancesTarget;

  constructor(target: InstancesTarget) {
    this[INNER] = () => target;
  }

  get count(): number {
    return this[INNER]().count;
  }
}

const targets = /* @__PURE__ */ new WeakMap<InstancedMesh, Instances>();

/**
 * The first `mesh.count` instances of `mesh`, as a target. It flags the uploads and keeps the mesh's bounds
 * true. The mesh itself, as a target, moves as a whole.
 */
export function instances(mesh: InstancedMesh): Instances {
  checkRevision('instances');
  if (!isObject(mesh) || !mesh.isInstancedMesh) throw wrongType('instances: mesh', 'an InstancedMesh', mesh);
  let handle = targets.get(mesh);
  if (handle) return handle;
  handle = new InstancesHandle({
    get count() {
      return countOf(mesh);
    },
    [INSTANCES]: { mesh, matrices: new Matrices(mesh), colors: new Colors(mesh) },
  });
  targets.set(mesh, handle);
  return handle;
}
