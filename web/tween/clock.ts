let clock: (() => number) | undefined;
let lastId = -1;

/** The time that `start`, `pause`, `resume` and `update` take when given none. */
export function now(): number {
  return clock ? clock() : performance.now();
}

/** Replaces `performance.now` as the source of `now()`. */
export function setNow(source: () => number): void {
  clock = source;
}

/** A new id from the sequence that numbers tweens. */
export function nextId(): number {
  return ++lastId;
}

/** Numbers tweens in the order of their creation. */
export class Sequence {
  /** A new id, as the plain `nextId` gives. */
  static nextId(): number {
    return nextId();
  }
}
