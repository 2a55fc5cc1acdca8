import type { Raycaster } from 'three';
import type { Part } from './engine.js';

/** How far along `ray` the part lies, if it does. It counts both as grown and not, or its edge would flicker. */
function distanceTo({ mesh, hull }: Part, ray: Raycaster): number {
  const distances = [1, mesh.scale.x].map((size) => {
    hull.matrixWorld.makeScale(size, size, size).setPosition(mesh.position);
    return ray.intersectObject(hull)[0]?.distance ?? Infinity;
  });
  return Math.min(...distances);
}

/** The nearest of `parts` on `ray`. The one that is `lit` shows through the others, so it comes first. */
export function pick(ray: Raycaster, parts: Part[], lit?: Part): Part | undefined {
  if (lit && distanceTo(lit, ray) < Infinity) return lit;
  const distances = parts.map((part) => distanceTo(part, ray));
  const least = Math.min(...distances);
  return least < Infinity ? parts[distances.indexOf(least)] : undefined;
}
