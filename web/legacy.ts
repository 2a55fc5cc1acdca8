/**
 * The API of Tween.js 23.1, which three.js ships. It has no `setNow`. The object `TWEEN`, which is also the default
 * export, holds all of it again.
 * @module tweenwarp/legacy
 */
import { Sequence, nextId, now } from './tween/clock.js';
import { Easing } from './tween/easing.js';
import { Interpolation } from './tween/interpolation.js';
import { Group, Tween, mainGroup } from './tween/legacy.js';

export { Easing, Group, Interpolation, Sequence, Tween, nextId, now };

/** The version of Tween.js that this entry behaves as. */
export const VERSION = '23.1.1';

/** The tweens of the global group, which a tween joins when it starts. */
export const getAll: Group['getAll'] = () => mainGroup.getAll();
/** Empties the global group. */
export const removeAll: Group['removeAll'] = () => mainGroup.removeAll();
/** Puts a tween in the global group. */
export const add: Group['add'] = (tween) => mainGroup.add(tween);
/** Takes a tween out of the global group. */
export const remove: Group['remove'] = (tween) => mainGroup.remove(tween);
/** Updates the global group. Returns false if it was empty. */
export const update: Group['update'] = (time, preserve) => mainGroup.update(time, preserve);

/**
 * All of the above in one object, which is also the default export.
 * @hidden
 */
export const TWEEN = {
  Easing,
  Group,
  Interpolation,
  Sequence,
  Tween,
  VERSION,
  add,
  getAll,
  nextId,
  now,
  remove,
  removeAll,
  update,
};

export default TWEEN;
