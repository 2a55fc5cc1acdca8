// Finds the materials of a mesh or of a whole model.
import { isObject } from '../runtime/checks.js';
import type { Holder } from './access.js';
import type { Lookup } from './swaps.js';

export function childrenOf(object: object, lookup: Lookup): readonly unknown[] {
  const children = lookup.read(object, 'children');
  return Array.isArray(children) ? children : [];
}

/** Every material at or beneath `root`, once each. */
export function materialsBeneath(root: object, lookup: Lookup): Holder[] {
  const materials = new Set<Holder>();
  // A set goes on to the items that are added while it is being read.
  const objects = new Set([root]);
  for (const object of objects) {
    for (const material of [lookup.read(object, 'material')].flat())
      if (isObject(material)) materials.add(material);
    for (const child of childrenOf(object, lookup)) if (isObject(child)) objects.add(child);
  }
  return [...materials];
}
