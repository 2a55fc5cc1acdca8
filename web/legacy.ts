// The exports of Tween.js 23.1.
import { Sequence, nextId, now } from './tween/clock.js';
import { Easing } from './tween/easing.js';
import { Interpolation } from './tween/interpolation.js';
import { Group, Tween, mainGroup } from './tween/legacy.js';

export { Easing, Group, Interpolation, Sequence, Tween, nextId, now };

/** The version of Tween.js that this entry behaves as. */
export const VERSION = '23.1.1';

/** The tweens of the global group, which a tween joins when it starts. */
export const getAll: Group['getAll'] = () => mainGroup.getAll();
export const removeAll: Group['removeAll'] = () => mainGroup.removeAll();
export const add: Group['add'] = (tween) => mainGroup.add(tween);
export const remove: Group['remove'] = (tween) => mainGroup.remove(tween);
/** Updates the global group. Returns false if it was empty. */
export const update: Group['update'] = (time, preserve) => mainGroup.update(time, preserve);

/** All of the above in one object, which is also the default export. */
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
