import type { BufferAttribute, InterleavedBufferAttribute } from 'three';
import { finite, isFloat32Array, isObject, outOfRange, whole, wrongType } from '../runtime/checks.js';
import { INSTANCES, suggestAdapter } from '../timeline/extend.js';
import { attachToField, stopFieldRivals } from '../value/block-output.js';
import type { NumberParts } from '../value/color-outputs.js';
import { Kind } from '../value/generated.js';
import type { PropertyOperation } from '../value/property-family.js';
import { AttributeField } from './attribute-field.js';
import type { Attribute } from './attributes.js';
import { type Instances, InstancesHandle } from './handle.js';
import { checkRevision } from './revision.js';

function partsOf(attribute: Attribute): NumberParts {
  // An attribute does not tell whether it has been uploaded.
  const source = { attribute: () => attribute, rendered: () => true };
  const keys = ['x', 'y', 'z', 'w'].slice(0, attribute.itemSize);
  const numbers = keys.map((_, component) => new AttributeField(source, component));
  const colors = new AttributeField(source);
  colors.overlaps = numbers.slice(0, 3);
  for (const field of numbers.slice(0, 3)) field.overlaps = [colors];
  return {
    name: 'attribute(bufferAttribute)',
    colors() {
      if (keys.length < 3) throw outOfRange('colorTo: the attribute’s itemSize', '3 or 4', keys.length);
      return colors;
    },
    attachNumbers(track, operations: readonly PropertyOperation[], key) {
      if (!keys.includes(key)) {
        const name = `${operations[0].name}: ${key} of the attribute`;
        throw new TypeError(`${name} does not exist; its items have ${keys.join(', ')}`);
      }
      for (const { blends, name, value } of operations)
        if (!blends) finite(value, `${name}: ${key}`, -3e38, 3e38);
      attachToField(track, numbers[keys.indexOf(key)], Kind.NumberBlock, key);
    },
    stopRivals: stopFieldRivals,
  };
}

const targets = /* @__PURE__ */ new WeakMap<Attribute, Instances>();

/**
 * The items of an attribute of 1 to 4 floats, as a target for `valuesTo({ x, y, z, w })` and `colorTo`. It flags the
 * uploads. For positions use `points`, which also keeps the geometry's bounds true.
 */
export function attribute(bufferAttribute: BufferAttribute | InterleavedBufferAttribute): Instances {
  checkRevision('attribute');
  const given: unknown = bufferAttribute;
  if (!isObject(given) || !(given.isBufferAttribute || given.isInterleavedBufferAttribute))
    throw suggestAdapter(
      wrongType('attribute: bufferAttribute', 'a BufferAttribute, plain, instanced or interleaved', given),
      given,
    );
  if (!isFloat32Array(given.array)) throw wrongType('attribute: the array', 'a Float32Array', given.array);
  let handle = targets.get(bufferAttribute);
  if (handle) return handle;
  whole(given.itemSize, 'attribute: itemSize', 1, 4);
  handle = new InstancesHandle({
    get count() {
      return bufferAttribute.count;
    },
    [INSTANCES]: partsOf(bufferAttribute),
  });
  targets.set(bufferAttribute, handle);
  return handle;
}
