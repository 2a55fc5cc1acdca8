// Warps on three.js geometries.
import { Box3, BufferAttribute, BufferGeometry, InstancedMesh, Sphere, Vector3 } from 'three';
import { MAX_INSTANCES, whole, wrongType } from '../runtime/checks.js';
import { length, size } from '../warps/arguments.js';
import { suggestWarpable } from '../warps/family.js';
import { Facing } from '../warps/generated.js';
import { Grid } from '../warps/grid.js';
import {
  type Bounds,
  type Extent,
  type VertexArray,
  type VertexHost,
  type Vertices,
  WarpTarget,
  Warpable,
} from '../warps/warpable.js';
import { floatsOf, holdsPlainFloats } from './attributes.js';
import { recordOf } from './geometry-record.js';
import { dropInstancedBounds, watchInstancedMeshes } from './instanced-bounds.js';
import { checkRevision } from './revision.js';

/** The array to write an attribute through. One that is interleaved or quantised is replaced by a plain one. */
function writable(geometry: BufferGeometry, name: string, itemSize: number): VertexArray {
  const attribute = geometry.attributes[name];
  const rest = floatsOf(attribute, itemSize);
  const isPlain = holdsPlainFloats(attribute, itemSize) && attribute.array.length === rest.length;
  if (!isPlain) geometry.setAttribute(name, new BufferAttribute(rest.slice(), itemSize));
  return { array: geometry.attributes[name].array as Float32Array, rest };
}

/** A box as it is seen along z, unless it is much thinner along y or x. The other two are a turned plane's views. */
function planeOf(box: Box3): Omit<Extent, 'columns' | 'rows'> {
  const { min, max } = box;
  const { x, y, z } = box.getSize(new Vector3());
  const middle = box.getCenter(new Vector3());
  if (z <= 2 * Math.min(x, y))
    return { left: min.x, bottom: min.y, depth: middle.z, width: x, height: y, facing: Facing.Z };
  if (y <= x) return { left: min.x, bottom: -max.z, depth: middle.y, width: x, height: z, facing: Facing.Y };
  return { left: -max.z, bottom: min.y, depth: middle.x, width: z, height: y, facing: Facing.X };
}

function extentOf(positions: Float32Array): Extent {
  for (const value of positions) length(value, 'warpable: each position');
  const plane = planeOf(new Box3().setFromArray(positions));
  size(plane.width, 'warpable: the geometry’s width');
  size(plane.height, 'warpable: the geometry’s height');
  return { ...plane, columns: 1, rows: 1 };
}

/** The corners of its whole triangles. */
function indicesOf(geometry: BufferGeometry): Uint32Array {
  const listed = geometry.index?.array;
  const corners = listed?.length ?? geometry.attributes.position.count;
  return new Uint32Array(corners - (corners % 3)).map((_, corner) => listed?.[corner] ?? corner);
}

/** None unless there is one for each vertex: a mismatch is for three.js to report, and no reason to refuse a warp. */
function tangentsOf(geometry: BufferGeometry): VertexArray | undefined {
  const { position, tangent } = geometry.attributes;
  return tangent?.count === position.count ? writable(geometry, 'tangent', 4) : undefined;
}

function verticesOf(geometry: BufferGeometry): Vertices {
  const { position, normal, tangent } = geometry.attributes;
  const count = whole(position?.count ?? 0, 'warpable: the number of vertices', 1, MAX_INSTANCES);
  if (normal) whole(normal.count, 'warpable: the number of normals', count, count);
  return {
    extent: extentOf(floatsOf(position)),
    tiled: false,
    indices: normal || tangent ? indicesOf(geometry) : [],
    positions: writable(geometry, 'position', 3),
    normals: normal && writable(geometry, 'normal', 3),
    tangents: tangentsOf(geometry),
  };
}

function flagWhole(attribute: BufferAttribute | undefined): void {
  if (!attribute) return;
  // While ranges are listed, a renderer uploads nothing else. Others may have put in an interleaved attribute.
  if (attribute.updateRanges?.length) attribute.clearUpdateRanges();
  attribute.needsUpdate = true;
}

/** Keeps a geometry's upload flags and bounds true, and takes what others make of it at rest as its new rest. */
class GeometryHost implements VertexHost {
  /** The parts as they were when the rest was last known to be theirs, and their versions then. */
  private known: readonly unknown[] = [];
  private versions: readonly unknown[] = [];

  constructor(
    readonly geometry: BufferGeometry,
    private readonly target: WarpTarget,
    private readonly read: (geometry: BufferGeometry) => Vertices,
  ) {
    this.remember();
  }

  refresh(): void {
    const unchanged = this.parts().every(
      (part, at) => part === this.known[at] && part?.version === this.versions[at],
    );
    if (unchanged) return;
    this.target.vertices = this.read(this.geometry);
    this.remember();
  }

  written(bounds?: Bounds): void {
    const { geometry, target } = this;
    const { position, normal, tangent } = geometry.attributes as Record<string, BufferAttribute>;
    flagWhole(position);
    flagWhole(normal);
    flagWhole(tangent);
    // Morph targets widen the bounds, which three.js knows how to work out.
    if (bounds && !geometry.morphAttributes.position) {
      const box = (geometry.boundingBox ??= new Box3());
      box.min.fromArray(bounds.least);
      box.max.fromArray(bounds.most);
      box.getBoundingSphere((geometry.boundingSphere ??= new Sphere()));
    } else {
      geometry.computeBoundingBox();
      geometry.computeBoundingSphere();
    }
    dropInstancedBounds(recordOf(geometry));
    // Its own return to rest is no reason to read the geometry again.
    if (!target.displaced && this.parts().every((part, at) => part === this.known[at])) this.remember();
  }

  private parts(): (BufferAttribute | null | undefined)[] {
    const { attributes, index } = this.geometry;
    return [attributes.position, attributes.normal, attributes.tangent, index] as BufferAttribute[];
  }

  private remember(): void {
    const parts = this.parts();
    this.known = parts;
    this.versions = parts.map((part) => part?.version);
  }
}

function bind(
  geometry: BufferGeometry,
  handle: Warpable,
  read: (geometry: BufferGeometry) => Vertices,
): Warpable {
  const target = handle.state();
  target.host = new GeometryHost(geometry, target, read);
  recordOf(geometry).warpable = handle;
  watchInstancedMeshes(InstancedMesh.prototype);
  return handle;
}

/**
 * The target through which warps play on `geometry`, keeping its normals, tangents, bounds and upload flags true.
 * Width, height and origin are those of its bounding box, in the plane that it lies in. One geometry has one target.
 */
export function warpable(geometry: BufferGeometry): Warpable {
  checkRevision('warpable');
  if (!geometry?.isBufferGeometry)
    throw suggestWarpable(
      wrongType('warpable: geometry', 'a BufferGeometry, such as mesh.geometry', geometry),
      geometry,
    );
  return (
    recordOf(geometry).warpable ??
    bind(geometry, new Warpable(new WarpTarget(verticesOf(geometry))), verticesOf)
  );
}

/** The geometry that shows `grid` and follows its warps. Make the grid with `normals: true` for lit materials. */
export function gridGeometry(grid: Grid): BufferGeometry {
  checkRevision('gridGeometry');
  if (!(grid instanceof Grid)) throw wrongType('gridGeometry: grid', 'a Grid', grid);
  const target = grid.state();
  if (target.host instanceof GeometryHost) return target.host.geometry;
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(grid.indices, 1))
    .setAttribute('position', new BufferAttribute(grid.positions, 3))
    .setAttribute('uv', new BufferAttribute(grid.uvs, 2));
  if (grid.normals) geometry.setAttribute('normal', new BufferAttribute(grid.normals, 3));
  // A grid's rest is its own, but for tangents, which only its geometry can have.
  bind(geometry, grid, () => ({ ...target.vertices, tangents: tangentsOf(geometry) }));
  target.host?.written();
  return geometry;
}
