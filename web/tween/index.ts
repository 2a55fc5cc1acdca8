// The exports of Tween.js 25.
import { Sequence, nextId, now, setNow } from './clock.js';
import { Easing } from './easing.js';
import { Interpolation } from './interpolation.js';
import { noteEmptyUpdate } from './strays.js';
import { Group, Tween, mainGroup } from './tween.js';

export type { Chainable } from './base.js';
export type { EasingFunction, EasingFunctionGroup } from './easing.js';
export type { InterpolationFunction } from './interpolation.js';
export { Easing, Group, Interpolation, Sequence, Tween, nextId, now, setNow };

/** The version of Tween.js that this entry behaves as. */
export const VERSION = '25.0.0';

/** The tweens of the global group, which `new Tween(object, true)` and `add` join. */
export const getAll = (): Tween[] => mainGroup().getAll();
/** Empties the global group. */
export const removeAll = (): void => mainGroup().removeAll();
/** Puts tweens in the global group. */
export const add = (...tweens: Tween[]): void => mainGroup().add(...tweens);
/** Takes tweens out of the global group. */
export const remove = (...tweens: Tween[]): void => mainGroup().remove(...tweens);
/** Updates the global group. */
export const update = (time?: number, preserve?: boolean): void => {
  if (!mainGroup()._updater().size) noteEmptyUpdate();
  mainGroup().update(time, preserve);
};

/**
 * The API of Tween.js 25 in one object.
 * @hidden
 */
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
