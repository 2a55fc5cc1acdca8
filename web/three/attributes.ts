// Reading attributes as plain floats, however three.js stores them.
import type { BufferAttribute, InterleavedBufferAttribute } from 'three';
import { isFloat32Array } from '../runtime/checks.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Whether it can be written through its array. An interleaved one, even if packed, has no `version` or ranges. */
export function holdsPlainFloats(attribute: Attribute, itemSize = 3): boolean {
  return isFloat32Array(attribute.array) && attribute.itemSize === itemSize && 'updateRanges' in attribute;
}

/** A copy of the attribute with three or four floats an item. A missing z is 0, and a missing w is 1. */
export function floatsOf(attribute: Attribute, itemSize = 3): Float32Array {
  const floats = new Float32Array(itemSize * attribute.count);
  for (let index = 0; index < attribute.count; index++) {
    const at = itemSize * index;
    floats[at] = attribute.getX(index);
    floats[at + 1] = attribute.getY(index);
    floats[at + 2] = attribute.itemSize > 2 ? attribute.getZ(index) : 0;
    if (itemSize > 3) floats[at + 3] = attribute.itemSize > 3 ? attribute.getW(index) : 1;
  }
  return floats;
}
