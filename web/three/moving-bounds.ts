import type { Box3, Sphere } from 'three';

interface Bounded {
  boundingBox: Box3 | null;
  boundingSphere: Sphere | null;
}

/** Keeps the bounds of a mesh or a geometry large enough for what has moved in it. */
export class MovingBounds {
  /** The two are only room to work in. */
  constructor(
    private readonly box: Box3,
    private readonly sphere: Sphere,
  ) {}

  /** Bounds are replaced when `all` has moved into `box`, and otherwise grown, which costs only what has moved. */
  update(bounded: Bounded, box: Float64Array, all: boolean): void {
    const moved = this.box.setFromArray(box);
    const around = this.sphere;
    moved.getCenter(around.center);
    // Not by three.js's own methods, whose results would be allocated on every frame.
    let squares = 0;
    let largest = 0;
    for (let axis = 0; axis < 3; axis++) {
      squares += (box[axis + 3] - box[axis]) ** 2;
      largest = Math.max(largest, -box[axis], box[axis + 3]);
    }
    const { boundingSphere } = bounded;
    if (boundingSphere) largest = Math.max(largest, boundingSphere.radius);
    // The margin keeps a point on the surface of a sphere from being rounded out of it.
    around.radius = Math.sqrt(squares) / 2 + 1e-9 * largest;
    if (all) {
      (bounded.boundingBox ??= moved.clone()).copy(moved);
      (bounded.boundingSphere ??= around.clone()).copy(around);
    } else {
      // three.js computes bounds that are still null when it first needs them.
      bounded.boundingBox?.union(moved);
      bounded.boundingSphere?.union(around);
    }
  }
}

/** The radius of a sphere about the origin that holds `sphere`, with a margin for the rounding of floats. */
export function reachOf({ center, radius }: Sphere): number {
  return (center.length() + Math.max(radius, 0)) * 1.00001;
}
