import { Box3, BufferAttribute, type BufferGeometry, type Material, Sphere } from 'three';
import type { PointParts } from '../pose/family.js';
import { type Positions, attachToPoints } from '../pose/point-output.js';
import { isObject, wrongType } from '../runtime/checks.js';
import { INSTANCES, suggestAdapter } from '../timeline/extend.js';
import { AttributeField, type AttributeSource } from './attribute-field.js';
import { type Attribute, floatsOf, holdsFloats } from './attributes.js';
import { recordOf } from './geometry-record.js';
import { type Instances, InstancesHandle } from './handle.js';
import { MovingBounds } from './moving-bounds.js';
import { Opacities, materialsOf } from './opacities.js';
import { checkRevision } from './revision.js';
import { wasRendered } from './uploads.js';
import { colorsFrom, showVertexColors } from './vertex-colors.js';

/** A `Points`, a `Line`, a `Mesh`, or anything else with a geometry. */
export interface Cloud {
  /** Its vertices are the points. */
  readonly geometry: BufferGeometry;
  /** Made to show the points' colours and opacities when those are played. */
  readonly material?: Material | Material[];
}

/** Skinned and instanced meshes have bounds of their own, made from their geometry's. */
type BoundedCloud = Cloud & { boundingBox?: unknown; boundingSphere?: Sphere | null };

/** The vertices of one geometry, and the objects that have been seen to show them. */
class Vertices {
  private clouds: WeakRef<BoundedCloud>[] = [];
  /** The last that was found fit. Plays go on in it if the geometry loses its positions. */
  private position: Attribute;

  constructor(readonly geometry: BufferGeometry) {
    this.position = geometry.attributes.position;
  }

  get count(): number {
    return this.geometry.attributes.position?.count ?? 0;
  }

  get latestCloud(): Cloud | undefined {
    return this.clouds.at(-1)?.deref();
  }

  showIn(cloud: Cloud): void {
    this.clouds = this.clouds.filter((known) => (known.deref() ?? cloud) !== cloud);
    this.clouds.push(new WeakRef(cloud));
  }

  materials(): Material[] {
    return this.clouds.flatMap((known) => {
      const cloud = known.deref();
      return cloud?.geometry === this.geometry ? materialsOf(cloud) : [];
    });
  }

  /** three.js computes them again when it next needs them. */
  dropOwnBounds(): void {
    for (let index = 0; index < this.clouds.length; index++) {
      const cloud = this.clouds[index].deref();
      if (cloud?.boundingBox) cloud.boundingBox = null;
      if (cloud?.boundingSphere) cloud.boundingSphere = null;
    }
  }

  /** Positions that are quantised, or have no z, are replaced by plain ones. */
  positions(): Attribute {
    const given = this.geometry.attributes.position ?? this.position;
    if (holdsFloats(given, 3)) return (this.position = given);
    return (this.position = this.replace('position', new BufferAttribute(floatsOf(given), 3)));
  }

  /** With at least `itemSize` floats for each point. */
  colors(itemSize: number): Attribute {
    const given: Attribute | undefined = this.geometry.attributes.color;
    if (given && given.count >= this.count && holdsFloats(given, itemSize)) return given;
    const size = given?.itemSize === 4 ? 4 : itemSize;
    showVertexColors(this.materials(), true);
    return this.replace('color', new BufferAttribute(colorsFrom(given, this.count, size), size));
  }

  source(attribute: () => Attribute): AttributeSource {
    return { attribute, rendered: () => wasRendered(this.geometry) };
  }

  private replace(name: string, attribute: BufferAttribute): Attribute {
    const given = this.geometry.attributes[name];
    if (given && 'usage' in given) attribute.setUsage(given.usage);
    this.geometry.setAttribute(name, attribute);
    return attribute;
  }
}

class VertexPositions extends AttributeField implements Positions {
  private readonly bounds = new MovingBounds(new Box3(), new Sphere());
  /** Of the points just written. */
  private end = 0;

  constructor(private readonly vertices: Vertices) {
    super(vertices.source(() => vertices.positions()));
  }

  override written(first: number, end: number): void {
    this.end = end;
    super.written(first, end);
  }

  moved(box: Float64Array, count: number): void {
    const { vertices } = this;
    const { geometry } = vertices;
    const all = count >= vertices.count && count === this.end;
    if (geometry.morphAttributes.position) {
      // Only three.js can tell how far the morph targets reach from there.
      geometry.boundingBox = geometry.boundingSphere = null;
    } else {
      this.bounds.update(geometry, box, all);
    }
    vertices.dropOwnBounds();
  }
}

function targetOf(vertices: Vertices): Instances {
  const positions = new VertexPositions(vertices);
  const colors = new AttributeField(vertices.source(() => vertices.colors(3)));
  const alphas = new AttributeField(
    vertices.source(() => vertices.colors(4)),
    3,
  );
  const opacities = new Opacities(alphas, () => vertices.materials());
  const parts: PointParts = {
    name: 'points(cloud)',
    get mesh() {
      return vertices.latestCloud;
    },
    positions: () => positions,
    attachPoses: (track, operations) => attachToPoints(track, operations, positions),
    colors() {
      showVertexColors(vertices.materials());
      return colors;
    },
    opacities() {
      showVertexColors(vertices.materials());
      return opacities.updateMaterials();
    },
  };
  return new InstancesHandle({
    get count() {
      return vertices.count;
    },
    [INSTANCES]: parts,
  });
}

/**
 * The vertices of a `Points`, or of any object with a geometry, as a target for the steps that change position, and for
 * `colorTo` and `fadeTo`. It flags the uploads and keeps the geometry's bounds true. The object itself, as a target,
 * moves as a whole.
 */
export function points(cloud: Cloud): Instances {
  checkRevision('points');
  const given: unknown = cloud;
  if (
    !isObject(given) ||
    !isObject(given.geometry) ||
    !given.geometry.isBufferGeometry ||
    given.isBatchedMesh
  )
    throw suggestAdapter(
      wrongType('points: cloud', 'a Points, or another object with a geometry', given),
      given,
    );
  const { geometry } = cloud;
  const { position } = geometry.attributes;
  if (!position?.array) throw wrongType('points: the geometry’s position', 'a BufferAttribute', position);
  const record = recordOf(geometry);
  if (!record.points) {
    const vertices = new Vertices(geometry);
    record.points = { target: targetOf(vertices), showIn: (each) => vertices.showIn(each as Cloud) };
  }
  record.points.showIn(cloud);
  return record.points.target;
}
