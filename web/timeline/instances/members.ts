// What a target is made of. An array of objects stands for its members.

/**
 * The key of a function that gives the target which a public object stands for, free of any proxy. State libraries wrap
 * objects in proxies but leave functions alone, so the timeline sees one target however it is reached.
 */
export const INNER = /* @__PURE__ */ Symbol('inner');

export function innerTarget(target: object): object {
  return (target as { [INNER]?: () => object })[INNER]?.() ?? target;
}

/** An array of numbers, such as a mesh's morph weights, is one target and not a list of them. */
export function hasMembers(target: unknown): target is object[] {
  return Array.isArray(target) && typeof target[0] !== 'number';
}

/** A PixiJS object that has been destroyed, most of whose accessors would throw. */
export function isDestroyed(object: { readonly destroyed?: unknown; readonly position?: unknown }): boolean {
  return !!object.destroyed && object.position === null;
}

export function firstMember(target: unknown): unknown {
  return hasMembers(target) ? target[0] : target;
}
