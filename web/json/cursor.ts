// The place in a file that is being read or written, and the limits on how far that may go.
import { MAX_DEPTH, MAX_NODES } from '../runtime/checks.js';
import type { Names } from './names.js';

export const MOST_BYTES = 32 * 2 ** 20;

/**
 * What is counted while a file is walked, so that a walk past a limit ends there. The builders check these limits
 * too, but only once all that is inside has been built, and an object that shares its parts may stand for billions.
 */
const LIMITS = {
  // A value takes two bytes at least.
  values: MOST_BYTES / 2,
  steps: MAX_NODES,
  'steps and groups': 5 * MAX_NODES,
};

/** A longer path is shown without its middle. */
const LONGEST_PATH = 40;

type Key = string | number;

function showKey(key: Key): string {
  if (typeof key === 'number') return `[${key}]`;
  return /^[\w$]{1,60}$/.test(key) ? `.${key}` : `[${JSON.stringify(key.slice(0, 60))}]`;
}

export class Cursor {
  /** An error leaves this as it was when it was thrown. */
  readonly keys: Key[] = [];
  private readonly counts = { values: 0, steps: 0, 'steps and groups': 0 };
  private readonly depths = { motions: 0, curves: 0, goals: 0 };

  constructor(
    readonly targets: Names,
    readonly functions: Names,
  ) {}

  /** Such as `motion.children[1].ease`. */
  get path(): string {
    const parts = this.keys.map(showKey);
    if (parts.length > LONGEST_PATH) parts.splice(LONGEST_PATH / 2, parts.length - LONGEST_PATH, '…');
    return parts.join('').replace(/^\./, '') || 'the file';
  }

  /** Does `work` one key further in. */
  at<T>(key: Key, work: () => T): T {
    this.keys.push(key);
    this.count('values');
    const result = work();
    this.keys.pop();
    return result;
  }

  /** Does `work` one level of nesting deeper. */
  inside<T>(kind: keyof Cursor['depths'], work: () => T): T {
    if (this.depths[kind]++ > MAX_DEPTH)
      throw new RangeError(`${kind} may be nested at most ${MAX_DEPTH} deep`);
    const result = work();
    this.depths[kind]--;
    return result;
  }

  count(kind: keyof typeof LIMITS): void {
    if (++this.counts[kind] > LIMITS[kind])
      throw new RangeError(`a file may hold at most ${LIMITS[kind]} ${kind}; split the motion up`);
  }

  /** Runs the whole walk. Whatever it throws, a builder's errors included, gains the path at which that happened. */
  walk<T>(caller: string, work: () => T): T {
    try {
      return work();
    } catch (cause) {
      const { name, message = String(cause) } = Object(cause) as Partial<Error>;
      throw new (name === 'RangeError' ? RangeError : TypeError)(`${caller}: ${this.path}: ${message}`, {
        cause,
      });
    }
  }
}
