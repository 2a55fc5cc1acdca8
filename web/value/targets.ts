// Finds the objects that hold what a step changes, and joins tracks to their outputs.
import { isObject } from '../runtime/checks.js';
import { type Track, hasMembers, isInstances } from '../timeline/extend.js';
import type { ValueOutput } from './value-output.js';

export function countMembers(target: unknown): number {
  if (isInstances(target)) return target.count;
  return hasMembers(target) ? target.length : 1;
}

export const membersOf = (target: unknown): unknown[] => (hasMembers(target) ? target : [target]);

/** Who may hold `key`: an array of objects, such as a mesh's materials, stands for them all. */
export function holdersOf(value: unknown, key: PropertyKey): unknown[] {
  return Array.isArray(value) && isObject(value[0]) && !(key in value) ? value : [value];
}

/** `findOutputs` finds or makes a member's outputs, and passes each to `join` at once; `where` is for its errors. */
export function attachToMembers(
  track: Track,
  findOutputs: (member: object, where: string, join: (output: ValueOutput) => void) => void,
): void {
  track.members.forEach((member, place) => {
    if (!isObject(member)) return;
    const where = hasMembers(track.target)
      ? `object ${track.selection.indexAt(place)} of the target`
      : 'the target';
    findOutputs(member, where, (output) => {
      // Of the members that share a material, the first drives it: all together would hurry the ease.
      if (output.tracks.has(track)) return;
      track.join(output);
      track.addLayer(output.stack, [place]);
    });
  });
}
