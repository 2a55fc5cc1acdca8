// Reading attributes as plain floats, however three.js stores them.
import type { BufferAttribute, InterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { isFloat32Array } from '../runtime/checks.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** What holds an attribute's array, and is uploaded. */
export type Buffer = BufferAttribute | InterleavedBuffer;

export const bufferOf = (attribute: Attribute): Buffer => ('data' in attribute ? attribute.data : attribute);

/** The floats from one item to the next. */
export const strideOf = (buffer: Buffer): number => ('stride' in buffer ? buffer.stride : buffer.itemSize);

/** Whether each item has at least so many floats, interleaved or not. */
export function holdsFloats(attribute: Attribute, least: number): boolean {
  return attribute.itemSize >= least && isFloat32Array(attribute.array);
}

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
