// Where an InstancedMesh keeps its instances' matrices, colours and alphas.
import type { Box3, InstancedBufferAttribute, InstancedMesh, Sphere } from 'three';
import { INSTANCES, type InstanceMatrices, type InstancesTarget } from '../timeline/extend.js';
import { AttributeField, type AttributeSource } from './attribute-field.js';
import { type Attribute, bufferOf, holdsFloats, holdsPlainFloats } from './attributes.js';
import { followGeometry } from './instanced-bounds.js';
import { MovingBounds, reachOf } from './moving-bounds.js';
import { Opacities, materialsOf } from './opacities.js';
import { flagUpload, wasRendered } from './uploads.js';
import { colorsFrom, showVertexColors } from './vertex-colors.js';

/** They are passed in, since tweenwarp/gpu uses this file and may not import three.js. */
export interface MeshClasses {
  readonly Box3: typeof Box3;
  readonly Sphere: typeof Sphere;
  readonly InstancedBufferAttribute: typeof InstancedBufferAttribute;
}

const countOf = (mesh: InstancedMesh) => Math.min(mesh.count, mesh.instanceMatrix.count);

const isRendered = (mesh: InstancedMesh) => wasRendered(mesh) || wasRendered(mesh.geometry);

class Matrices implements InstanceMatrices {
  /** Of the instances just written. */
  private end = 0;

  constructor(
    private readonly mesh: InstancedMesh,
    private readonly bounds: MovingBounds,
  ) {}

  get array(): Float32Array {
    return this.mesh.instanceMatrix.array as Float32Array;
  }

  get radius(): number {
    const { geometry } = this.mesh;
    followGeometry(this.mesh);
    if (!geometry.boundingSphere) geometry.computeBoundingSphere();
    return reachOf(geometry.boundingSphere as Sphere);
  }

  written(first: number, end: number): void {
    this.end = end;
    flagUpload(this.mesh.instanceMatrix, first, end, isRendered(this.mesh));
  }

  moved(box: Float64Array, count: number): void {
    // `mesh.count` may have been lowered since the play began, so that they could be other instances.
    this.bounds.update(this.mesh, box, count >= this.mesh.count && count === this.end);
  }
}

class Colors implements AttributeSource {
  /** The last array that was found fit. */
  private checked: unknown = undefined;

  constructor(
    private readonly mesh: InstancedMesh,
    private readonly classes: MeshClasses,
  ) {}

  attribute(): Attribute {
    const { mesh } = this;
    const given = mesh.instanceColor;
    if (!given || given.count < countOf(mesh)) return this.replace();
    if (given.array === this.checked) return given;
    // WebGPURenderer pads a storage attribute to four floats an instance when it first renders it.
    if (!holdsPlainFloats(given) || 'isStorageInstancedBufferAttribute' in given) return this.replace();
    this.checked = given.array;
    return given;
  }

  rendered(): boolean {
    return isRendered(this.mesh);
  }

  private replace(): Attribute {
    const { mesh } = this;
    const given = mesh.instanceColor;
    mesh.instanceColor = new this.classes.InstancedBufferAttribute(
      colorsFrom(given, mesh.instanceMatrix.count, 3),
      3,
    );
    if (given) mesh.instanceColor.setUsage(given.usage);
    // WebGPURenderer looks for instance colours only when it rebuilds a material.
    for (const material of materialsOf(mesh)) material.needsUpdate = true;
    return mesh.instanceColor;
  }
}

/** The instanced `color` attributes that hold some mesh's alphas. */
const taken = /* @__PURE__ */ new WeakSet<Attribute>();

/** `instanceColor` has no alpha, but an instanced `color` attribute of the geometry has, in every stock shader. */
class Alphas implements AttributeSource {
  private own: Attribute | undefined = undefined;

  constructor(
    private readonly mesh: InstancedMesh,
    private readonly classes: MeshClasses,
  ) {}

  attribute(): Attribute {
    const { mesh, own } = this;
    const given: Attribute | undefined = mesh.geometry.attributes.color;
    if (own && given === own && own.count >= countOf(mesh)) return own;
    this.own = this.take(given);
    taken.add(this.own);
    return this.own;
  }

  rendered(): boolean {
    return wasRendered(this.mesh.geometry);
  }

  private take(given: Attribute | undefined): Attribute {
    const { mesh } = this;
    if (given && !('meshPerAttribute' in bufferOf(given))) {
      throw new TypeError(
        'fadeTo: instances(mesh) keeps its alphas in the geometry’s color attribute, but that holds vertex colours; ' +
          'delete it, use a BatchedMesh, or fade the mesh as a whole',
      );
    }
    const isAnothers = !!given && given !== this.own && taken.has(given);
    if (given && !isAnothers && given.count >= countOf(mesh) && holdsFloats(given, 4)) return given;
    const colors = colorsFrom(given, mesh.instanceMatrix.count, 4);
    if (isAnothers) {
      mesh.geometry = mesh.geometry.clone();
      for (let at = 3; at < colors.length; at += 4) colors[at] = 1;
    }
    const attribute = new this.classes.InstancedBufferAttribute(colors, 4);
    mesh.geometry.setAttribute('color', attribute);
    showVertexColors(materialsOf(mesh), true);
    return attribute;
  }
}

export function instancedMeshTarget(mesh: InstancedMesh, classes: MeshClasses): InstancesTarget {
  const colors = new AttributeField(new Colors(mesh, classes));
  const alphas = new Alphas(mesh, classes);
  const opacities = new Opacities(new AttributeField(alphas, 3), () => materialsOf(mesh));
  return {
    get count() {
      return countOf(mesh);
    },
    [INSTANCES]: {
      name: 'instances(mesh)',
      mesh,
      matrices: new Matrices(mesh, new MovingBounds(new classes.Box3(), new classes.Sphere())),
      colors: () => colors,
      opacities() {
        // It may throw, and so comes before any change.
        alphas.attribute();
        showVertexColors(materialsOf(mesh));
        return opacities.updateMaterials();
      },
    },
  };
}
