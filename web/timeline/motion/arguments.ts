// The kinds of argument that steps take, other than amounts.
import { flag, oneOf } from '../../runtime/checks.js';

/** One kind of argument. */
export interface Argument<T> {
  /** Throws an error that names `name` unless `value` is of this kind. Returns it, or a copy if it could change. */
  check(value: unknown, name: string): T;
}

export const FLAG: Argument<boolean> = { check: (value, name) => flag(value, name) };

/** One of a few words. */
export class Choice<const T extends string> implements Argument<T> {
  constructor(readonly choices: readonly T[]) {}

  check(value: unknown, name: string): T {
    return oneOf(value, name, this.choices);
  }
}
