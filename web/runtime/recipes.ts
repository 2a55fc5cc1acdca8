// How curves and other functions were made, so that tweenwarp/json can write them down.
import { isList, isObject } from './checks.js';

export interface Recipe {
  /** The builder's name. For a family's curve it ends in the mode: `back.out`. */
  readonly type: string;
  readonly args: readonly unknown[];
}

export const recipes = /* @__PURE__ */ new WeakMap<object, Recipe>();

/** A first argument may be a list or an options object, which the caller may change later. */
function copy(value: unknown): unknown {
  if (isList(value)) return Array.from(value, copy);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copy(part)]));
}

/** Notes how `made` was made: a function, or a family of them. Its arguments have been checked. */
export function withRecipe<T extends object>(made: T, type: string, args: readonly unknown[]): T {
  if (typeof made === 'function') recipes.set(made, { type, args: [copy(args[0]), ...args.slice(1)] });
  else for (const [mode, curve] of Object.entries(made)) withRecipe(curve, `${type}.${mode}`, args);
  return made;
}
