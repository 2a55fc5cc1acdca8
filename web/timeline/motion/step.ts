// What a kind of target (poses, values, warps, sprites) gives the timeline: its steps, and a family.
import type { Kernel } from './kernel.js';
import type { Motion } from './motion.js';
import type { Selection } from '../instances/selection.js';
import type { Track } from '../output/track.js';

/** An amount that differs by instance. It takes up `width` of a kernel's params. */
export interface PerInstance {
  readonly width: number;
  /** `width` checked numbers for each selected instance in turn. Called once a play. */
  values(selection: Selection): Float64Array;
}

export type Param = number | PerInstance;

/** A callback for when playback arrives at a point in a step. */
export interface Marker {
  /** In milliseconds of the step's own `duration`. */
  readonly time: number;
  /** Counts only forwards (1) or only backwards (2); both by default. */
  readonly direction?: 1 | 2;
  /** `count` is how often it was crossed in this update, first at `instant` on the animator's clock. */
  readonly fire: (count: number, play: Track['play'], instant: number) => void;
}

export interface Step {
  /** The builder's name, for errors. */
  readonly name: string;
  /** None for steps that drive no target. */
  readonly family?: StepFamily;
  /** Its kernel's description, or the name of one that registers itself. */
  readonly kernel?: Kernel | string;
  readonly params?: readonly Param[];
  /** Bit sets of channels; see cpp/timing/program.hpp. */
  readonly changes?: number;
  readonly reads?: number;
  /** It blends toward a goal, so that at its end the steps before it no longer show. */
  readonly absolute?: boolean;
  /** Whatever holds it is no overlay. */
  readonly grounded?: boolean;
  /** It takes `accumulate`. */
  readonly accumulates?: boolean;
  /** Its own length, which `defaults` do not override. NaN if only `resolve` can tell. */
  readonly duration?: number;
  readonly markers?: readonly Marker[];
  /** For a resolved step whose target adds to its timing, such as a finite repeat: the motion to time it by. */
  readonly retimed?: Motion;
  /**
   * The steps to play in its place on this target, all with its timing. It may throw, and must change
   * nothing. A motion is compiled again only when this returns another array than last time. `families` are those
   * of all the motion's steps on this target.
   */
  resolve?(target: unknown, families: ReadonlySet<StepFamily>): readonly Step[];
}

/** Steps of one family on one target are compiled into one program, and played as one track. */
export interface StepFamily {
  /** The number of instances in `target`. Throws if the step called `stepName` cannot drive it. */
  count(target: unknown, stepName: string): number;
  /** Joins the track to the outputs that it draws on. If this throws, the whole play is cancelled. */
  attach(track: Track): void;
  /** Called once the whole play has been attached: the place to end other plays that it replaces. */
  commit?(track: Track): void;
  /**
   * If `holders` are what it writes for `member`: what makes an absolute step of its own out of the goals for their
   * numbers. Were they played apart, each would take the other for a change from outside. `goalsFor` takes keys of one
   * letter each, and gives nothing if there is a goal for any other.
   */
  standIn?(
    member: object,
    holders: readonly unknown[],
    goalsFor: (keys: string) => (Param | undefined)[] | undefined,
  ): Partial<Step> | undefined;
  /** Its steps act strictly in the order written: nothing is an overlay. */
  readonly ordered?: boolean;
  /** Its tracks keep moving during `fadeOut`. */
  readonly movesWhileFading?: boolean;
}
