// Which instances of a target a play touches, and each one's own timing.
import { finite, isList, outOfRange, positive, whole, wrongType } from '../../runtime/checks.js';
import { targetWithin } from './instance-arrays.js';

/** A value for each instance, by its index among `count`. */
export type ByInstance<T> = (index: number, count: number) => T;

/** A rule for the instances' delays, as `stagger(…)` makes. */
export abstract class Stagger {
  /** Keeps the type distinct from other objects. */
  declare private readonly brand: never;

  /** @internal One for each selected instance of `target`. */
  abstract delays(selection: Selection, target: object): ArrayLike<number>;
}

/** Which instances of a target play, and each one's own timing. */
export interface SpreadOptions {
  /** Extra delay of each instance: ms per index, a list, a function, or `stagger(…)`. Counted within `only`. */
  stagger?: number | ArrayLike<number> | ByInstance<number> | Stagger;
  /** Each instance's own factor on all durations and delays. */
  stretch?: ArrayLike<number> | ByInstance<number>;
  /** The play touches, costs and uploads only these instances. */
  only?: number | ArrayLike<number>;
}

export const SPREAD_KEYS = ['stagger', 'stretch', 'only'];

/** Whether instances may have times of their own. */
export function isSpreadInTime(spread: SpreadOptions | undefined): boolean {
  return !!spread?.stagger || spread?.stretch !== undefined;
}

/** Whether all instances play, and together. */
export function isUniform(spread: SpreadOptions): boolean {
  return !isSpreadInTime(spread) && spread.only === undefined;
}

/** A copy with lists of its own, since a motion is immutable. */
export function copySpread({ stagger, stretch, only }: SpreadOptions): SpreadOptions {
  const copy = <T>(option: T) => (isList(option) ? ((option as unknown as number[]).slice() as T) : option);
  return { stagger: copy(stagger), stretch: copy(stretch), only: copy(only) };
}

/** The chosen instances of a target. An instance's position among the chosen is its place. */
export class Selection {
  /** The chosen instances, unless all are. */
  readonly only?: readonly number[];
  /** The number chosen, of the target's `count`. */
  readonly size: number;
  readonly stagger?: Float64Array;
  readonly stretch?: Float64Array;
  private readonly chosen?: Set<number>;

  constructor(
    readonly count: number,
    { stagger, stretch, only }: SpreadOptions,
    target: object,
  ) {
    if (only !== undefined) {
      const list = typeof only === 'number' ? [only] : only;
      if (!isList(list)) throw wrongType('only', 'an index or a list of indexes', only);
      const parts = count === 1 && targetWithin(target);
      const name = parts
        ? `only: an index in one object (for its parts, play on ${parts})`
        : 'only: an index';
      this.only = Array.from(list, (index) => whole(index, name, 0, count - 1));
      this.chosen = new Set(this.only);
      if (this.chosen.size < list.length) throw outOfRange('only', 'free of repeats', only);
    }
    this.size = this.only?.length ?? count;
    if (typeof stagger === 'number') {
      const each = finite(stagger, 'stagger', 0);
      if (each) this.stagger = this.timings('stagger', (place) => place * each, true);
    } else if (stagger !== undefined) {
      const source = stagger instanceof Stagger ? stagger.delays(this, target) : stagger;
      this.stagger = this.timings('stagger', source, true);
    }
    if (stretch !== undefined) this.stretch = this.timings('stretch', stretch, false);
  }

  /** The index in the target of the instance chosen at `place`. */
  indexAt(place: number): number {
    return this.only ? this.only[place] : place;
  }

  /** The places, by rising index; none if all are chosen. */
  order(): number[] | undefined {
    const { only } = this;
    return only && [...only.keys()].sort((a, b) => only[a] - only[b]);
  }

  /** When the last instance ends, if each plays something that lasts `length`. */
  lastEnd(length: number): number {
    const { stagger, stretch, size } = this;
    if (!size || (!stagger && !stretch) || length === Infinity) return length;
    let last = 0;
    for (let place = 0; place < size; place++) {
      const end = (stagger ? stagger[place] : 0) + (stretch ? stretch[place] : 1) * length;
      if (end > last) last = end;
    }
    if (last === Infinity) throw outOfRange('the last instance’s end', 'finite', last);
    return last;
  }

  overlaps(other: Selection): boolean {
    if (other.size < this.size) return other.overlaps(this);
    const { chosen } = other;
    return !this.only || !chosen || this.only.some((index) => chosen.has(index));
  }

  contains(other: Selection): boolean {
    const { chosen } = this;
    if (!chosen || this.size === this.count) return true;
    return !!other.only?.every((index) => chosen.has(index));
  }

  private timings(
    name: string,
    source: ArrayLike<number> | ByInstance<number>,
    isDelay: boolean,
  ): Float64Array {
    const { size, count } = this;
    let valueAt: (place: number) => number;
    if (typeof source === 'function') {
      valueAt = isDelay ? (place) => source(place, size) : (place) => source(this.indexAt(place), count);
    } else if (!isList(source)) {
      throw wrongType(name, `${isDelay ? 'a number, ' : ''}a list or a function (index, count)`, source);
    } else if (source.length === size && (isDelay || size < count)) {
      valueAt = (place) => source[place];
    } else if (source.length === count) {
      valueAt = (place) => source[this.indexAt(place)];
    } else {
      throw outOfRange(`${name}: the list’s length`, `${size}, one for each instance`, source.length);
    }
    const values = new Float64Array(size);
    for (let place = 0; place < size; place++) {
      const value = valueAt(place);
      if (!(typeof value === 'number' && value > 0 && value < Infinity) && !(isDelay && value === 0)) {
        const culprit = `${name} of instance ${this.indexAt(place)}`;
        if (isDelay) finite(value, culprit, 0);
        else positive(value, culprit);
      }
      values[place] = value;
    }
    return values;
  }
}

let single: Selection | undefined;

export function select(count: number, spread: SpreadOptions, target: object): Selection {
  // Most plays are on one object, and can share what there is to say of that.
  if (count === 1 && spread.stagger === undefined && isUniform(spread))
    return (single ??= new Selection(1, {}, target));
  return new Selection(count, spread, target);
}
