// Warps on three.js geometries.
import { Box3, BufferAttribute, BufferGeometry, Sphere, Vector3 } from 'three';
import { MAX_INSTANCES, whole, wrongType } from '../runtime/checks.js';
import { heap } from '../runtime/memory.js';
import { Grid } from '../warps/grid.js';
import { type Vertices, Warpable, length, size } from '../warps/warpable.js';
import { warpCore } from '../warps/core.js';
import { holdsPlainTriples, triplesOf } from './attributes.js';

const targets = /* @__PURE__ */ new WeakMap<BufferGeometry, Warpable>();
const geometries = /* @__PURE__ */ new WeakMap<Grid, BufferGeometry>();

/** Where the bounds of a frame lie in scratch memory, in bytes, clear of a batch. See `widenBox` in cpp/warp. */
const BOX = 16384;

function measure(at: number, floats: number): void {
  const { f32, scratch } = heap();
  const box = (scratch + BOX) >> 2;
  if (!at) f32.fill(Infinity, box, box + 4).fill(-Infinity, box + 4, box + 8);
  warpCore().boxTriples(scratch + BOX, scratch, floats / 3);
}

function flagWhole(attribute: BufferAttribute): void {
  // While ranges are listed, a renderer uploads nothing else. Others may have put in an interleaved attribute.
  if (attribute.updateRanges?.length) attribute.clearUpdateRanges();
  attribute.needsUpdate = true;
}

/** Flags the upload and keeps the bounds true. Unless they have just been `measured`, three.js does that. */
function publish(geometry: BufferGeometry, measured: boolean): void {
  const { position, normal } = geometry.attributes;
  flagWhole(position as BufferAttribute);
  if (normal) flagWhole(normal as BufferAttribute);
  if (!measured || geometry.morphAttributes.position) {
    geometry.computeBoundingBox();
    geometry.computeBoundingSphere();
    return;
  }
  const bounds = (geometry.boundingBox ??= new Box3());
  const { f32, scratch } = heap();
  bounds.min.fromArray(f32, (scratch + BOX) >> 2);
  bounds.max.fromArray(f32, ((scratch + BOX) >> 2) + 4);
  bounds.getBoundingSphere((geometry.boundingSphere ??= new Sphere()));
}

/** The array to write an attribute through. One that is interleaved or quantised is replaced by a plain one. */
function writable(geometry: BufferGeometry, name: string, rest: Float32Array): Float32Array {
  const attribute = geometry.attributes[name];
  const isPlain = holdsPlainTriples(attribute) && attribute.array.length === rest.length;
  if (!isPlain) geometry.setAttribute(name, new BufferAttribute(rest.slice(), 3));
  return geometry.attributes[name].array as Float32Array;
}

/** The bounding box, seen along z unless it is much thinner along y or x. See `kPlaneAxes` in cpp/warp/vertex_store.cpp. */
function extentOf(positions: Float32Array): Vertices['extent'] {
  for (const value of positions) length(value, 'warpable: each position');
  const box = new Box3().setFromArray(positions);
  const { min, max } = box;
  const { x, y, z } = box.getSize(new Vector3());
  const middle = box.getCenter(new Vector3());
  const [left, bottom, depth, width, height, facing] =
    z <= 2 * Math.min(x, y)
      ? [min.x, min.y, middle.z, x, y, 2]
      : y <= x
        ? [min.x, -max.z, middle.y, x, z, 1]
        : [-max.z, min.y, middle.x, z, y, 0];
  size(width, 'warpable: the geometry’s width');
  size(height, 'warpable: the geometry’s height');
  return [left, bottom, depth, width, height, 1, 1, facing];
}

function verticesOf(geometry: BufferGeometry): Vertices {
  const { position, normal } = geometry.attributes;
  const count = whole(position?.count ?? 0, 'warpable: the number of vertices', 1, MAX_INSTANCES);
  if (normal) whole(normal.count, 'warpable: the number of normals', count, count);
  const restPositions = triplesOf(position);
  const restNormals = normal && triplesOf(normal);
  const extent = extentOf(restPositions);
  const listed = geometry.index?.array;
  const corners = normal ? (listed?.length ?? count) : 0;
  return {
    extent,
    positions: writable(geometry, 'position', restPositions),
    normals: normal && writable(geometry, 'normal', restNormals),
    indices: new Uint32Array(corners - (corners % 3)).map((_, corner) => listed?.[corner] ?? corner),
    restPositions,
    restNormals,
  };
}

class WarpableGeometry extends Warpable {
  constructor(geometry: BufferGeometry) {
    super();
    const parts = () => [geometry.attributes.position, geometry.attributes.normal, geometry.index];
    const stamp = () => parts().flatMap((part) => [part, (part as BufferAttribute | null)?.version]);
    let known: unknown[] = [];
    this.onBatch = measure;
    this.onWrite = () => {
      publish(geometry, this.displaced);
      // Its own return to rest is no reason to read the geometry again.
      if (!this.displaced && parts().every((part, at) => part === known[2 * at])) known = stamp();
    };
    // While it is at rest and nothing plays, what others make of the geometry becomes its rest.
    this.refresh = () => {
      if (this.output || this.displaced || stamp().every((item, at) => item === known[at])) return;
      this.vertices = verticesOf(geometry);
      known = stamp();
    };
    this.refresh();
  }
}

/**
 * The target through which warps play on `geometry`, keeping its normals, bounds and upload flags true. Width,
 * height and origin are those of its bounding box, in the plane that it lies in. One geometry has one target.
 */
export function warpable(geometry: BufferGeometry): Warpable {
  if (!geometry?.isBufferGeometry)
    throw wrongType('warpable: geometry', 'a BufferGeometry, such as mesh.geometry', geometry);
  let target = targets.get(geometry);
  if (!target) targets.set(geometry, (target = new WarpableGeometry(geometry)));
  return target;
}

/** The geometry that shows `grid` and follows its warps. Make the grid with `normals: true` for lit materials. */
export function gridGeometry(grid: Grid): BufferGeometry {
  if (!(grid instanceof Grid)) throw wrongType('gridGeometry: grid', 'a Grid', grid);
  const known = geometries.get(grid);
  if (known) return known;
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(grid.indices, 1))
    .setAttribute('position', new BufferAttribute(grid.positions, 3))
    .setAttribute('uv', new BufferAttribute(grid.uvs, 2));
  if (grid.normals) geometry.setAttribute('normal', new BufferAttribute(grid.normals, 3));
  grid.onBatch = measure;
  grid.onWrite = () => publish(geometry, grid.displaced);
  publish(geometry, false);
  geometries.set(grid, geometry);
  targets.set(geometry, grid);
  return geometry;
}
