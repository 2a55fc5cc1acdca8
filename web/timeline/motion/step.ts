// A step is plain data: its type, and its arguments as they were given. Its type says how to check those, and how to
// lower them to operations, which is done only when a motion is compiled for a target.
import type { Direction } from '../generated.js';
import type { Param } from './amounts.js';
import type { Argument } from './arguments.js';
import type { Kernel } from './kernel.js';

export interface Step<Value = unknown, Options = object> {
  readonly type: StepType<Value, Options>;
  /** Its builder's first argument. */
  readonly value: Value;
  /** The options that its type declares, where they were given. */
  readonly options: Options;
}

/** How a step combines with others. */
export interface StepTraits {
  /** It blends toward a goal, so that at its end the steps before it no longer show. */
  readonly goal?: boolean;
  /** Whatever holds it is no overlay. */
  readonly grounded?: boolean;
  /** It is a goal with a start of its own, as `from` gives. */
  readonly jumps?: boolean;
  /** It has no full effect to come back from, so it is refused inside `from(…)`. */
  readonly oneWay?: boolean;
  /** It takes the `accumulate` option. */
  readonly accumulates?: boolean;
}

/** All that the timeline knows of one builder. */
export interface StepType<Value = unknown, Options = object> {
  /** The builder's name. */
  readonly name: string;
  /** None for steps that drive no target. */
  readonly family?: Family;
  /** What errors call the first argument, and its kind. None for a builder that takes only options. */
  readonly value?: readonly [name: string, kind: Argument<Value>];
  /** The options that it takes beside the timing options. */
  readonly options?: { readonly [Key in keyof Options]?: Argument<Options[Key]> };
  /** It takes no time and no ease, and of the timing options only `delay` and `at`. */
  readonly instant?: boolean;
  /** Its value is the name of a label, which marks the instant at which it starts. */
  readonly labels?: boolean;
  /** What it is lowered to depends on its target, so a kept program is checked against each new one. */
  readonly readsTarget?: boolean;
  /** It may put another object where the steps that start after it look; see `StepContext.shared`. */
  readonly assigns?: boolean;
  /** Its length is the `duration` of its first operation, and so unknown until it is played. */
  readonly timedByTarget?: boolean;
  /** `chase` takes it: it lowers to plain goals. A `throwable` one takes the `velocity` option too. */
  readonly chasable?: boolean;
  readonly throwable?: boolean;
  /** Throws if arguments that are each right do not go together. */
  check?(step: Step<Value, Options>): void;
  traits?(step: Step<Value, Options>): StepTraits;
  /** Its own length, which `defaults` do not override. */
  duration?(step: Step<Value, Options>): number;
  /**
   * The operations to play in its place, all with its timing. It may throw, and must change nothing. Unless it reads or
   * is timed by its target, it is given the `duration` of one run.
   */
  lower(step: Step<Value, Options>, context: StepContext, duration?: number): readonly Operation[];
}

/** Where a step is being played. */
export interface StepContext {
  readonly target: object | undefined;
  /** The families of all the motion's steps on that target. */
  readonly families: readonly Family[];
  /** In a motion with a step that `assigns`: where its steps, lowered in order of time, leave word for later ones. */
  readonly shared?: Map<unknown, unknown>;
}

/** One run of a kernel: what a step is in a program. */
export interface Operation {
  /** The name of the step that it comes from, for errors. */
  readonly name: string;
  /** None if it has only markers. */
  readonly family?: Family;
  readonly kernel?: Kernel;
  readonly params: readonly Param[];
  /** Bit sets of the channels that it changes, and of those that one channel’s change takes from others. */
  readonly changes?: number;
  readonly reads?: number;
  /** As in `StepTraits`. */
  readonly goal?: boolean;
  /**
   * It is a goal whose kernel replaces its channels at any progress. Before it starts, it shows its first state in
   * those that no earlier operation of its play drives, and leaves the others alone.
   */
  readonly jumps?: boolean;
  /** For keyframes: the number of its kernel's own params, after which comes a table of keys. */
  readonly keysAt?: number;
  /** Its progress is always 1. */
  readonly pinned?: boolean;
  /** If its channels depend on what its per-instance amounts name: what it comes to, once a play has read those. */
  refit?(): Operation;
  readonly markers?: readonly Marker[];
  /** For a step that is timed by its target: the length of a run, and the extra runs if the target sets those too. */
  readonly duration?: number;
  readonly repeat?: number;
}

/** A callback for when playback arrives at a point in a step. */
export interface Marker {
  /** In milliseconds of the step's own length. */
  readonly time: number;
  /** It counts in only this direction; in both by default. */
  readonly direction?: Direction;
  fire(crossing: Crossing): void;
}

/** How a marker was crossed in one update. */
export interface Crossing {
  readonly count: number;
  /** On the animator's clock: the first crossing, and the update itself. */
  readonly instant: number;
  readonly now: number;
  /** The same object as the `play` of that play's tracks. */
  readonly play: object;
}

/**
 * Steps that change the same state in the same way, such as all pose steps. A motion's operations of one family on
 * one target make one program. This is what compiling needs of a family; `StepFamily` adds what playing needs.
 */
export interface Family {
  /** The number of instances in `target`. Throws if the step called `stepName` cannot drive it. */
  count(target: unknown, stepName: string): number;
  /** Its steps act strictly in the order written: nothing is an overlay. */
  readonly ordered?: boolean;
  /**
   * Offers the family goals that another step has for the numbers of `holders`. If those are what this family writes
   * for `member`, it returns an operation of its own to play instead, as otherwise each would take the other's
   * writes for changes from outside. `goalsFor` takes keys of one letter each, and gives nothing if there is a goal for
   * any other key.
   */
  takeOver?(
    member: object,
    holders: readonly unknown[],
    goalsFor: (keys: string) => (Param | undefined)[] | undefined,
    context: StepContext,
  ): Pick<Operation, 'family' | 'kernel' | 'params' | 'changes' | 'reads'> | undefined;
}
