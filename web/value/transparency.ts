// Keeps a material's `transparent` on for as long as any fade needs it: its own, or that of a mesh's instances.
import type { Holder } from './access.js';

/** Who needs each material that has been turned transparent here. */
const needs = /* @__PURE__ */ new WeakMap<object, Set<object>>();

/** Returns whether it has changed the material. One that was transparent already stays so. */
export function needTransparency(material: Holder, user: object, needed: boolean): boolean {
  const users = needs.get(material);
  if (needed) {
    if (users) users.add(user);
    if (material.transparent !== false) return false;
    if (!users) needs.set(material, new Set([user]));
  } else {
    if (!users?.delete(user) || users.size) return false;
    needs.delete(material);
  }
  material.transparent = needed;
  material.needsUpdate = true;
  return true;
}
