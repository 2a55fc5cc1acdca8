// A geometry's `color` attribute, which three.js multiplies into every material that has `vertexColors`.
import type { Material } from 'three';
import { type Attribute, floatsOf } from './attributes.js';

/** The floats of `count` colours: those of `given`, and then opaque white, as things look without any. */
export function colorsFrom(
  given: Attribute | null | undefined,
  count: number,
  itemSize: number,
): Float32Array {
  const colors = new Float32Array(itemSize * count).fill(1);
  if (given) colors.set(floatsOf(given, itemSize).subarray(0, colors.length));
  return colors;
}

/** `rebuild`: the attribute is a new one, which WebGPURenderer looks for only when it rebuilds a material. */
export function showVertexColors(materials: readonly Material[], rebuild = false): void {
  for (const material of materials) {
    if (rebuild || !material.vertexColors) material.needsUpdate = true;
    material.vertexColors = true;
    // Or WebGLRenderer would show in black whatever else has this material, and no colours.
    (material as { defaultAttributeValues?: object }).defaultAttributeValues ??= { color: [1, 1, 1] };
  }
}
