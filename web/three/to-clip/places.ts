// The parts of a scene that a clip's tracks can reach, under the names that three.js's PropertyBinding reads.
import type { Material, Object3D } from 'three';
import { isObject } from '../../runtime/checks.js';

export interface Place {
  /** The start of the name of a track for one of an owner's properties: `arm` or `arm.material`. */
  readonly prefix: string;
  /** Set for what one track holds whole, such as a colour: the node, material or texture that has it, and its key. */
  readonly property?: { readonly owner: object; readonly key: string };
}

/** These separate the parts of a track's name. */
const RESERVED = /[[\].:/]/;

/** Vectors, colours and lists such as morph weights. An Euler counts only as a node's, where it turns the quaternion. */
function isWhole(value: unknown, isNode: boolean): value is object {
  if (Array.isArray(value)) return typeof value[0] === 'number';
  return isObject(value) && 'fromArray' in value && !('elements' in value) && (isNode || !value.isEuler);
}

/** An exporter may be given the whole scene, so a name must be unique in all of that. */
function countNames(root: Object3D): Map<string, number> {
  let top = root;
  while (top.parent) top = top.parent;
  const counts = new Map<string, number>();
  top.traverse(({ name }) => counts.set(name, (counts.get(name) ?? 0) + 1));
  return counts;
}

export function placesUnder(root: Object3D): Map<unknown, Place> {
  const places = new Map<unknown, Place>();
  const counts = countNames(root);

  function add(owner: unknown, prefix: string): void {
    if (!isObject(owner) || places.has(owner)) return;
    places.set(owner, { prefix });
    for (const [key, value] of Object.entries(owner))
      if (isWhole(value, !!owner.isObject3D)) places.set(value, { prefix, property: { owner, key } });
  }

  root.traverse((node) => {
    // A name also finds the node in a clone of the model, which its uuid does not.
    const isUsable = node.name && counts.get(node.name) === 1 && !RESERVED.test(node.name);
    const name = isUsable ? node.name : node.uuid;
    const { material } = node as { material?: (Material & { map?: unknown }) | Material[] };
    add(node, name);
    if (Array.isArray(material)) {
      material.forEach((each, index) => add(each, `${name}.material[${index}]`));
    } else {
      add(material, `${name}.material`);
      add(material?.map, `${name}.map`);
    }
  });
  return places;
}
