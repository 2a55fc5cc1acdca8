// Where a BatchedMesh keeps its instances. It has no public way to write many at once, so this reads private fields,
// each of which tests/three/versions.test.js pins.
import { type BatchedMesh, Box3, type BufferAttribute, type DataTexture, Sphere } from 'three';
import {
  INSTANCES,
  type InstanceField,
  type InstanceMatrices,
  type InstancesTarget,
  type Layout,
} from '../timeline/extend.js';
import { MovingBounds, reachOf } from './moving-bounds.js';
import { Opacities, materialsOf } from './opacities.js';
import { checkRevision } from './revision.js';
import { flagTextureUpload } from './texture-uploads.js';

type Batch = BatchedMesh & {
  /** 16 floats an id, and 4. `setInstanceCount` replaces both. */
  readonly _matricesTexture: DataTexture;
  readonly _colorsTexture: DataTexture | null;
  _initColorsTexture(): void;
  /** By id. A deleted one stays, but is not active. */
  readonly _instanceInfo: readonly { readonly active: boolean }[];
  readonly _geometryInfo: readonly { readonly active: boolean }[];
};

const floatsIn = (texture: DataTexture) => texture.image.data as Float32Array;

const usedIn = (mesh: Batch) => (id: number) => mesh._instanceInfo[id]?.active === true;

class Matrices implements InstanceMatrices {
  readonly isUsed: (id: number) => boolean;
  private readonly bounds = new MovingBounds(new Box3(), new Sphere());
  /** Of the instances just written. */
  private end = 0;
  /** The largest geometry's, as of this version of these vertices. */
  private measured?: {
    readonly radius: number;
    readonly vertices?: BufferAttribute;
    readonly version?: number;
  };

  constructor(private readonly mesh: Batch) {
    this.isUsed = usedIn(mesh);
  }

  get array(): Float32Array {
    return floatsIn(this.mesh._matricesTexture);
  }

  get radius(): number {
    const { mesh, measured } = this;
    const vertices = mesh.geometry.attributes.position as BufferAttribute | undefined;
    if (measured && measured.vertices === vertices && measured.version === vertices?.version)
      return measured.radius;
    const sphere = new Sphere();
    let radius = 0;
    for (let id = 0; id < mesh._geometryInfo.length; id++) {
      if (mesh._geometryInfo[id].active && mesh.getBoundingSphereAt(id, sphere))
        radius = Math.max(radius, reachOf(sphere));
    }
    this.measured = { radius, vertices, version: vertices?.version };
    return radius;
  }

  written(first: number, end: number): void {
    this.end = end;
    flagTextureUpload(this.mesh._matricesTexture, 16 * first, 16 * end);
  }

  moved(box: Float64Array, count: number): void {
    this.bounds.update(this.mesh, box, count >= this.mesh._instanceInfo.length && count === this.end);
  }
}

/** The floats of each instance's colour from `offset` on. */
class ColorField implements InstanceField {
  readonly isUsed: (id: number) => boolean;
  private known: Layout | undefined = undefined;

  constructor(
    private readonly mesh: Batch,
    private readonly offset: number,
  ) {
    this.isUsed = usedIn(mesh);
  }

  get layout(): Layout {
    const array = floatsIn(this.texture());
    return this.known?.array === array
      ? this.known
      : (this.known = { array, stride: 4, offset: this.offset });
  }

  written(first: number, end: number): void {
    flagTextureUpload(this.texture(), 4 * first, 4 * end);
  }

  private texture(): DataTexture {
    const { mesh } = this;
    if (!mesh._colorsTexture) {
      mesh._initColorsTexture();
      // WebGPURenderer looks for the colours only when it rebuilds a material.
      for (const material of materialsOf(mesh)) material.needsUpdate = true;
    }
    return mesh._colorsTexture as DataTexture;
  }
}

export function batchedMeshTarget(batchedMesh: BatchedMesh): InstancesTarget {
  checkRevision('instances of a BatchedMesh', 170);
  const mesh = batchedMesh as Batch;
  const colors = new ColorField(mesh, 0);
  const opacities = new Opacities(new ColorField(mesh, 3), () => materialsOf(mesh));
  return {
    get count() {
      return mesh._instanceInfo.length;
    },
    [INSTANCES]: {
      name: 'instances(mesh)',
      mesh,
      matrices: new Matrices(mesh),
      colors: () => colors,
      opacities() {
        // Older shaders ignore the alpha.
        checkRevision('fadeTo on the instances of a BatchedMesh', 183);
        return opacities.updateMaterials();
      },
    },
  };
}
