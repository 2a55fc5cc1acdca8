// Warps on PixiJS planes. They are computed in three dimensions with y up, and projected into the plane's geometry.
import { Bounds as Box, Mesh, type MeshGeometry, PlaneGeometry } from 'pixi.js';
import { MAX_INSTANCES, isObject, options, whole, wrongType } from '../runtime/checks.js';
import { length, size } from '../warps/arguments.js';
import { suggestWarpable } from '../warps/family.js';
import { Facing } from '../warps/generated.js';
import {
  type Bounds,
  type HostSpace,
  type VertexHost,
  type Vertices,
  WarpTarget,
  Warpable,
} from '../warps/warpable.js';
import { TriangleOrder } from './triangle-order.js';

/** Options of `warpable`. */
export interface PlaneOptions {
  /**
   * How far the viewer is from the middle of the plane, in its own pixels, as in CSS. Nearer makes depth stronger.
   * By default the viewer is near enough to see a ripple, and backs away from whatever comes closer.
   */
  perspective?: number;
}

/**
 * No one distance suits both a ripple and a turning page. So by default it is this share of the longer side, plus
 * `RETREAT` times the furthest that any vertex stands out of the plane.
 */
const NEAREST = 0.5;
const RETREAT = 2.5;
/** What comes closer to the viewer, or passes them, is enlarged no further. */
const MOST_ENLARGEMENT = 10;

/** A plane's own vertices, x and y, and their box. */
interface Shape {
  readonly rest: Float32Array;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

function shapeOf({ positions }: MeshGeometry): Shape {
  const box = new Box();
  box.addVertexData(positions, 0, positions.length);
  const { minX, minY, width, height } = box;
  return { rest: positions.slice(), left: minX, top: minY, width, height };
}

function verticesOf({ rest: flat, left, top, width, height }: Shape): Vertices {
  const count = whole(flat.length / 2, 'warpable: the number of vertices', 1, MAX_INSTANCES);
  const rest = new Float32Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    rest[3 * vertex] = length(flat[2 * vertex], 'warpable: each position');
    rest[3 * vertex + 1] = -length(flat[2 * vertex + 1], 'warpable: each position');
  }
  const extent = {
    left,
    bottom: -top - height,
    depth: 0,
    width: size(width, 'warpable: the plane’s width'),
    height: size(height, 'warpable: the plane’s height'),
    columns: 1,
    rows: 1,
    facing: Facing.Z,
  };
  return { extent, tiled: false, indices: [], positions: { array: rest.slice(), rest } };
}

/**
 * Shows a target's vertices in a plane. A plane that is resized while it is warped keeps its warps, which stretch
 * with it; they take its new size as their own once it is at rest.
 */
class PlaneHost implements VertexHost, HostSpace {
  readonly space = this;
  readonly handle: Warpable;
  perspective?: number;
  private readonly target: WarpTarget;
  private geometry: MeshGeometry;
  /** The geometry's array, which it replaces when it is rebuilt, and what that holds at rest. */
  private shown: Float32Array;
  private shape: Shape;
  private order: TriangleOrder;
  /** Of the last write, unless that was a return to rest. */
  private bounds?: Bounds;

  constructor(private readonly plane: Mesh) {
    this.geometry = plane.geometry;
    this.shown = this.geometry.positions;
    this.shape = shapeOf(this.geometry);
    this.order = new TriangleOrder(this.geometry.indices);
    this.target = new WarpTarget(verticesOf(this.shape));
    this.target.host = this;
    this.handle = new Warpable(this.target);
    this.geometry.on('update', this.geometryUpdated, this);
  }

  private get destroyed(): boolean {
    return this.plane.destroyed || !this.plane.geometry.indexBuffer;
  }

  refresh(): void {
    if (!this.prepare()) return;
    this.shape = shapeOf(this.geometry);
    this.target.vertices = verticesOf(this.shape);
  }

  prepare(): boolean {
    if (this.destroyed) return false;
    this.followGeometry();
    return true;
  }

  written(bounds?: Bounds): void {
    this.bounds = bounds;
    if (this.prepare()) this.write(this.bounds);
  }

  x(x: number): number {
    const { left, width } = this.shape;
    return (x - left) * (this.target.vertices.extent.width / width || 0);
  }

  y(y: number): number {
    const { top, height } = this.shape;
    return (top + height - y) * (this.target.vertices.extent.height / height || 0);
  }

  exchange(positions: Float32Array): void {
    for (let at = 1; at < positions.length; at += 3) positions[at] = -positions[at];
  }

  /** Shows anew what is warped, as nothing may be playing that would. */
  redraw(): void {
    if (this.target.displaced) this.written(this.bounds);
  }

  private geometryUpdated(): void {
    if (!this.destroyed && this.followGeometry()) this.redraw();
  }

  /** Returns whether the plane has been given other arrays. */
  private followGeometry(): boolean {
    const { geometry } = this.plane;
    const { positions, indices } = geometry;
    if (geometry === this.geometry && positions === this.shown && indices === this.order.indices)
      return false;
    if (geometry !== this.geometry) {
      this.geometry.off('update', this.geometryUpdated, this);
      if (this.target.displaced && this.geometry.indexBuffer) this.write(undefined);
      this.geometry = geometry.on('update', this.geometryUpdated, this);
    }
    if (indices !== this.order.indices) this.order = new TriangleOrder(indices);
    if (positions === this.shown) return true;
    this.shown = positions;
    this.shape = shapeOf(geometry);
    const { target } = this;
    if (3 * positions.length === 2 * target.vertices.positions.array.length) return true;
    target.vertices = verticesOf(this.shape);
    target.displaced = false;
    this.bounds = undefined;
    return true;
  }

  /** Without `bounds`, it writes the plane's own vertices. */
  private write(bounds: Bounds | undefined): void {
    const { geometry, plane, order, shown } = this;
    if (bounds) this.project(this.distanceFrom(bounds));
    else shown.set(this.shape.rest);
    const reordered = bounds
      ? order.arrange(this.target.vertices.positions.array, shown, bounds)
      : order.restore();
    geometry.getBuffer('aPosition').update();
    if (!reordered) return;
    geometry.indexBuffer.update();
    // A small mesh is drawn in a batch, which copies indices only when it is built.
    const renderGroup = plane.renderGroup ?? plane.parentRenderGroup;
    if (plane.batched && renderGroup) renderGroup.structureDidChange = true;
  }

  /** The viewer's, in the units of the target's vertices. */
  private distanceFrom({ least, most }: Bounds): number {
    const { shape, perspective } = this;
    const { width, height } = this.target.vertices.extent;
    const longer = Math.max(width, height);
    if (perspective) return perspective * (longer / Math.max(shape.width, shape.height));
    return NEAREST * longer + RETREAT * Math.max(most[2], -least[2]);
  }

  /** Adds to each of the plane's own vertices how far it seems to have moved. */
  private project(distance: number): void {
    const { shown, shape } = this;
    const { extent, positions } = this.target.vertices;
    const { array, rest } = positions;
    const own = shape.rest;
    const stretchX = shape.width / extent.width;
    const stretchY = shape.height / extent.height;
    const middleX = extent.left + extent.width / 2;
    const middleY = extent.bottom + extent.height / 2;
    for (let at = 0, from = 0; at < shown.length; at += 2, from += 3) {
      const x = array[from];
      const y = array[from + 1];
      const growth = distance / Math.max(distance - array[from + 2], distance / MOST_ENLARGEMENT) - 1;
      shown[at] = own[at] + stretchX * (x - rest[from] + growth * (x - middleX));
      shown[at + 1] = own[at + 1] - stretchY * (y - rest[from + 1] + growth * (y - middleY));
    }
  }
}

const hosts = /* @__PURE__ */ new WeakMap<object, PlaneHost>();

function checkPlane(plane: unknown): void {
  if (isObject(plane) && plane.destroyed) throw new TypeError('warpable: the plane has been destroyed');
  if (plane instanceof Mesh && plane.geometry instanceof PlaneGeometry) return;
  throw suggestWarpable(wrongType('warpable: plane', 'a MeshPlane', plane), plane);
}

/**
 * The target through which warps play on a `MeshPlane`. Depth is shown by perspective. A warp's `center` is in the
 * plane's own coordinates, as `plane.toLocal` gives them. One plane has one target.
 */
export function warpable(plane: Mesh, settings?: PlaneOptions): Warpable {
  checkPlane(plane);
  const { perspective } = options(settings, 'warpable', ['perspective']);
  if (perspective !== undefined) size(perspective, 'warpable: perspective');
  const host = hosts.get(plane) ?? new PlaneHost(plane);
  hosts.set(plane, host);
  if (perspective !== undefined) {
    host.perspective = perspective;
    host.redraw();
  }
  return host.handle;
}
