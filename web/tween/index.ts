// The exports of Tween.js 25.
import { Sequence, nextId, now, setNow } from './clock.js';
import { Easing } from './easing.js';
import { Interpolation } from './interpolation.js';
import { noteEmptyUpdate } from './strays.js';
import { Group, Tween, mainGroup } from './tween.js';

export { Easing, Group, Interpolation, Sequence, Tween, nextId, now, setNow };

/** The version of Tween.js that this entry behaves as. */
export const VERSION = '25.0.0';

/** The tweens of the global group, which `new Tween(object, true)` and `add` join. */
export const getAll = (): Tween[] => mainGroup().getAll();
export const removeAll = (): void => mainGroup().removeAll();
export const add = (...tweens: Tween[]): void => mainGroup().add(...tweens);
export const remove = (...tweens: Tween[]): void => mainGroup().remove(...tweens);
/** Updates the global group. */
export const update = (time?: number, preserve?: boolean): void => {
  if (!mainGroup()._updater().size) noteEmptyUpdate();
  mainGroup().update(time, preserve);
};

export default {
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
  setNow,
  update,
};
