// The kinds of argument that steps take, other than amounts.
import { flag, oneOf } from '../../runtime/checks.js';

/** What an argument may look like. tweenwarp/json gives each word its meaning, in web/json/forms.ts. */
export type Form =
  | 'number'
  | 'boolean'
  | 'string'
  /** An array or a typed array of numbers. */
  | 'numbers'
  /** A warp's `Center`: two numbers, or a live `{ x, y }`. */
  | 'center'
  /** Three numbers, or `{ x, y, z }`. */
  | 'vector'
  /** Two or three numbers, or any of `{ x, y, z }`. */
  | 'axes'
  | 'orientation'
  | 'color'
  /** Keep it as it was given, since the curve that is made of text or of a function does not lead back to that. */
  | 'ease'
  /** A user's function, which a file refers to by name. */
  | 'function'
  /** A user's object that is kept and read later, such as an `Object3D`. A file refers to it by name. */
  | 'target'
  | 'motion'
  /** The nested `Goals` of `valuesTo`, and of `set`. */
  | 'goals'
  | 'values'
  /** Any one of these forms. */
  | readonly Form[]
  /** One of these words. */
  | { readonly words: readonly string[] }
  /** An array of this form. */
  | { readonly list: Form }
  /** An object whose values have this form, under any keys or only some of `keys`. */
  | { readonly record: Form; readonly keys?: readonly string[] }
  /** This form, a function that gives it for each instance, or a flat typed array. */
  | { readonly amount: Form };

/** One kind of argument. */
export interface Argument<T> {
  /**
   * Its JSON form and its part of the JSON Schema both follow from this. Choose the word for what users pass, or an
   * array of words if they may pass several things: `['vector', 'target']`. Ranges are left to `check`. A file holds
   * what `check` returns, so that must have this form too, and mean the same when it is checked again.
   */
  readonly form: Form;
  /** Throws an error that names `name` unless `value` is of this kind. Returns it, or a copy if it could change. */
  check(value: unknown, name: string): T;
}

export const FLAG: Argument<boolean> = { form: 'boolean', check: (value, name) => flag(value, name) };

/** One of a few words. */
export class Choice<const T extends string> implements Argument<T> {
  readonly form: { readonly words: readonly T[] };

  constructor(words: readonly T[]) {
    this.form = { words };
  }

  check(value: unknown, name: string): T {
    return oneOf(value, name, this.form.words);
  }
}
