// A motion is an immutable tree of steps and groups. It is checked as it is built, as far as it can be without
// its targets and without applying `defaults`.
import { curveNodes } from '../../curves/ease.js';
import { MAX_DEPTH, MAX_NODES, finite, outOfRange, wrongType } from '../../runtime/checks.js';
import type { SpreadOptions } from '../instances/selection.js';
import type { Step } from './step.js';
import { type Defaults, type Timing, totalOf } from './timing.js';

/** Few steps can still be too many to compile, if each lies deep in groups of its own. */
const MOST_PARTS = 5 * MAX_NODES;

/** An `on` has a target, and how to spread over its instances. */
export interface Contents extends SpreadOptions {
  readonly step?: Step;
  readonly children?: readonly Motion[];
  readonly sequential?: boolean;
  readonly defaults?: Defaults;
  readonly target?: object;
}

/** Bits for the kinds of step that a motion holds. */
export const enum Holds {
  Relative = 1,
  Absolute = 2,
  /** Both kinds, or a step that cannot accumulate even by itself. */
  NotAccumulable = 3,
  Grounded = 4,
  Endless = 8,
  /** An `on`. */
  Scope = 16,
}

function holdsOf({ family, absolute, grounded, accumulates }: Step): number {
  if (!family) return 0;
  const kind = absolute ? Holds.Absolute : Holds.Relative;
  return (accumulates ? kind : Holds.NotAccumulable) | (grounded ? Holds.Grounded : 0);
}

/** A description of what happens over time, playable any number of times on any targets. */
export class Motion {
  /** Keeps the type distinct from other objects. */
  declare private readonly brand: never;
  /** @internal */
  readonly holds: number;
  /** @internal Steps, empty groups and curve nodes, with shared parts expanded. */
  readonly size: number;
  /** @internal Those of its steps that would take an ease from `defaults`. */
  readonly uneased: number;
  /** @internal Steps and groups, with shared parts expanded. */
  readonly parts: number;
  /** @internal */
  readonly depth: number;
  /** @internal All its runs, if played as it is; NaN where that depends on a target or on `defaults`. */
  readonly total: number;

  /** @internal */
  constructor(
    /** @internal */ readonly name: string,
    /** @internal */ readonly timing: Timing,
    /** @internal */ readonly contents: Contents,
  ) {
    const { step, children = [], defaults } = contents;
    let holds = step ? holdsOf(step) : contents.target ? Holds.Scope : 0;
    let size = (step || !children.length ? 1 : 0) + (timing.ease ? curveNodes(timing.ease) - 1 : 0);
    let uneased = step && !timing.ease ? 1 : 0;
    let depth = 0;
    this.parts = 1;
    for (const child of children) {
      holds |= checkedMotion(child, `${name}: each child`).holds;
      size += child.size;
      uneased += child.uneased;
      this.parts += child.parts;
      depth = Math.max(depth, child.depth + 1);
    }
    if (defaults?.ease) size += uneased * (curveNodes(defaults.ease) - 1);
    this.size = finite(size, `${name}: its steps and curve nodes`, 0, MAX_NODES);
    finite(this.parts, `${name}: its steps and groups`, 0, MOST_PARTS);
    if (depth > MAX_DEPTH) throw outOfRange(`${name}: its nesting`, `at most ${MAX_DEPTH} deep`, depth);
    checkCombination(name, timing, holds);
    this.uneased = defaults?.ease ? 0 : uneased;
    this.depth = depth;
    this.holds = holds | (timing.repeat === Infinity ? Holds.Endless : 0);
    // What `defaults` and an `on` make of the children's lengths is known only when it is played.
    const natural = step
      ? stepDuration(this, step, {})
      : layOut(this, (child) => (defaults ? NaN : child.total));
    this.total = totalOf(
      timing,
      timing.duration ?? (contents.stagger || contents.stretch ? NaN : natural),
      name,
    );
  }
}

export function checkedMotion(value: unknown, name: string): Motion {
  if (value instanceof Motion) return value;
  throw wrongType(name, 'a motion, such as translate(…) or sequence([…])', value);
}

function checkCombination(name: string, timing: Timing, holds: number): void {
  const { duration, ease, repeat, yoyo, accumulate } = timing;
  if (holds & Holds.Endless && (duration !== undefined || ease || repeat || yoyo)) {
    throw new RangeError(`${name}: a group with an endless child takes no duration, ease, repeat or yoyo`);
  }
  if (accumulate && (holds & Holds.NotAccumulable) === Holds.NotAccumulable) {
    throw new RangeError(`${name}: accumulate needs pose steps without from, all relative or all absolute`);
  }
}

/** @internal The length of one run. A spring's own length gives way only to a duration named as closely. */
export function stepDuration({ timing }: Motion, step: Step, defaults: Defaults): number {
  const inherited =
    timing.ease?.duration ?? defaults.duration ?? (timing.ease ? undefined : defaults.ease?.duration);
  return timing.duration ?? step.duration ?? inherited ?? 1000;
}

/**
 * Places a group's children in its time, and returns their latest end. `place` is told each child's start, and
 * returns its total length.
 * @internal
 */
export function layOut({ name, contents }: Motion, place: (child: Motion, start: number) => number): number {
  let previousEnd = 0;
  let latest = 0;
  for (const child of contents.children ?? []) {
    let start = previousEnd + child.timing.delay;
    if (start === Infinity)
      throw new RangeError(`${name}: ${child.name} can never start after an endless child`);
    // The slack forgives a negative delay that undoes a sum of fractions.
    if (start < -1e-9) {
      throw outOfRange(
        `${name}: the start of ${child.name}`,
        'no earlier than its group’s (check its delay)',
        start,
      );
    }
    start = Math.max(start, 0);
    const end = start + place(child, start);
    latest = Math.max(latest, end);
    if (contents.sequential) previousEnd = child.holds & Holds.Endless ? Infinity : end;
  }
  return latest;
}
