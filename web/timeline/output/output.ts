// The contract between the timeline and a family of steps while they play: a family joins each track to outputs, and
// an output writes its target.
import { show } from '../../runtime/checks.js';
import type { Handle, Handles } from '../../runtime/handles.js';
import { SmallSet } from '../../runtime/small-set.js';
import { timingCore } from '../core.js';
import type { Tier } from '../generated.js';
import type { Places } from '../instances/blocks.js';
import type { Selection } from '../instances/selection.js';
import type { Family, Operation } from '../motion/step.js';
import type { Clock } from './clock.js';
import type { Coverage } from './coverage.js';

/** What a write by other code means: a change to add, the base for all steps, or nothing. */
export type Outside = 'add' | 'base' | 'ignore';

export interface StepFamily extends Family {
  /** Joins a track that plays `operations` to its outputs. If this throws, the whole play is cancelled. */
  attach(track: Track, operations: readonly Operation[]): void;
  /** Called once the whole play has been attached: the place to end other plays that it replaces. */
  commit?(track: Track): void;
  /** Called just before the onUpdate of the track's play, with `inside` true, and just after it. */
  aroundOnUpdate?(track: Track, inside: boolean): void;
  /** Its tracks keep moving during `fadeOut`. */
  readonly movesWhileFading?: boolean;
}

/** What one play does to one target, in one family. */
export interface Track {
  /** The core knows it by this. */
  readonly id: number;
  readonly play: TrackOwner;
  readonly scheduler: Scheduler;
  readonly family: StepFamily;
  readonly target: object;
  readonly selection: Selection;
  /** The selected objects of an array, or else the target alone. */
  readonly members: readonly object[];
  /** Lower tiers act first, so overlays ride on top. */
  readonly tier: Tier;
  /** Its twin in the core, until its outputs have settled it. */
  readonly handle: Handle<'Track'>;
  readonly outputs: readonly Output[];
  /** It has finished or been stopped for good, or been cancelled. */
  readonly ended: boolean;
  /** Later plays have hidden or taken over all that it does. */
  readonly covered: boolean;
  /**
   * A family sets this while attaching, if what the track shows depends on something that others may change. Its outputs
   * are then written at every update until it ends, even while it is paused, which does not keep the animator from idle.
   */
  polled: boolean;
  /** A polled track has this too if it depends on what the same update writes elsewhere. It goes once the track has been shown as ended. */
  lateWriter: LateWriter | undefined;
  /** Called while the core still has its old clock, just before it is given another. */
  beforeChange: (() => void) | undefined;
  /** As its play names it, or else its animator. */
  readonly outside: Outside;
  /** Makes `output` show this track. Throws if the output is another animator's. */
  join(output: Output): void;
  /** While it is being attached: adds it to a stack in the core, for the instances in `places`. */
  addLayer(stack: Handle<'Stack'>, places: Places): void;
}

/** Brings a track up to date with what has just been written. */
export interface LateWriter {
  /** On one of its outputs, or on all. It may be asked several times in one `latePass`, and need act only once. */
  write(output?: Output): void;
}

function writeLateOn(this: Output, track: Track): void {
  track.lateWriter?.write(this);
}

/** Runs the late writers of an output's tracks. */
export function writeLate(output: Output): void {
  output.tracks.forEach(writeLateOn, output);
}

/** A play, as its tracks know it. */
export interface TrackOwner {
  readonly tracks: readonly Track[];
  readonly name: string | undefined;
  readonly persists: boolean;
  readonly state: 'playing' | 'paused' | 'finished' | 'stopped';
  /** Unless it leaves that to earlier plays, or to its animator. */
  readonly outside: Outside | undefined;
  /** What it shows changes with time. */
  readonly running: boolean;
  readonly clock: Clock;
  /** Stops one of its tracks while the others play on. */
  stopTrack(track: Track): void;
}

/** The inside of an animator, as its outputs know it. */
export interface Scheduler {
  /** The animator's clock. */
  readonly now: number;
  /** Owns what its outputs hold in the core. */
  readonly handles: Handles;
  readonly coverage: Coverage<TrackOwner>;
  /** Counts the times that late writers have been run. */
  latePass: number;
  /** For the plays that name none. */
  readonly outside: Outside;
  /** To be set by whatever writes to a target. */
  wrote: boolean;
  /** To be counted up whenever a target is found to have been changed by others. */
  adoptions: number;
  /** Keeps an error, to be thrown once the update is complete. */
  fail(error: unknown): void;
  /** Tells the animator's `onWarning`, unless it has been told of this `cause` already. Name the remedy too. */
  warn(cause: string, message: string): void;
  /** An accessor of the output's target has thrown. That is reported once; see `Output.failing`. */
  skip(output: Output, error: unknown): void;
  /** The output's target has been destroyed: after this write, what has nothing else to drive is stopped. */
  abandon(output: Output): void;
  /** Runs `action` after this frame's writes, in the order of `instant` among its callbacks. */
  defer(instant: number, action: () => void): void;
  /** Stops plays, or with `takeBack` cancels them, and shows the result at once. */
  end(plays: Iterable<TrackOwner>, takeBack: boolean): void;
}

/** `holder[key]`, as one channel of an output writes it. `owner` has `holder` as a property, if that is known. */
export interface WrittenNumber {
  readonly owner?: object;
  readonly holder: object;
  readonly key: string | number;
  readonly channel: number;
}

/** Writes outputs of one kind together, as of `scheduler.now`. It reports to `scheduler.wrote` and `scheduler.fail`. */
export type Writer = (outputs: readonly Output[], scheduler: Scheduler) => void;

/**
 * The state that an animator keeps for something that tracks are shown on, from the first track's joining until the
 * last has left. A family finds it again by its target, and calls `track.join`.
 */
export abstract class Output {
  /** The tracks whose plays have not ended for good, in the order played. */
  readonly tracks = new SmallSet<Track>();
  /** Those that are moving, or have changed since the last write; these may have ended. */
  readonly awake = new SmallSet<Track>();
  /** In a write between frames, the tracks that it is for. An output may leave out what they do not touch. */
  chosen: Track[] | undefined = undefined;
  /** Whether the write queue has it among the outputs of each frame. */
  listed = false;
  /** No track is awake. The queue reads this of every listed output, so it is kept at hand. */
  asleep = true;
  /** Set by `scheduler.skip` once it has reported an error, until a write succeeds or one of its plays is changed. */
  failing = false;
  /** Set by `scheduler.abandon`. */
  gone = false;
  /** The plays among its tracks' that are wholly covered, but run on to their end. */
  coveredPlays: Set<TrackOwner> | undefined = undefined;

  constructor(readonly scheduler: Scheduler) {}

  /** What writes it. */
  abstract get writer(): Writer;

  /**
   * The stacks (see cpp/timing/stack.hpp) in which a track has layers here, if this output uses stacks. With
   * `peek`, the caller only looks at which layers there are, so an offload need not bring them up to date.
   */
  abstract stacksOf(track: Track, peek?: boolean): readonly Handle<'Stack'>[];

  /** The channels that a track takes over here, given those that it changes. */
  channelsTaken(changes: number): number {
    return changes;
  }

  /** The numbers that it writes, where another kind of output may write them too. It then has just one stack. */
  numbers(): readonly WrittenNumber[] {
    return [];
  }

  /** Called after the write that follows the end of these tracks. Their handles are released afterwards. */
  settle(ended: readonly Track[]): void {
    const stacks =
      ended.length === 1 ? this.stacksOf(ended[0]) : new Set(ended.flatMap((track) => this.stacksOf(track)));
    for (const stack of stacks) timingCore().settleStack(stack);
    this.scheduler.coverage.collect();
  }

  /** Called once callbacks have had their chance to play on it again: frees what `settle` left unused. */
  sweep(): void {}

  /** No track is left: frees what it holds in the core, and makes its family forget it. */
  abstract release(): void;
}

/** An output that gains nothing from being written together with others. */
export abstract class SoloOutput extends Output {
  get writer(): Writer {
    return writeEach;
  }

  /** Writes the target as of `scheduler.now`, and returns whether anything was written. */
  abstract write(): boolean;
}

function writeEach(outputs: readonly Output[], scheduler: Scheduler): void {
  for (let index = 0; index < outputs.length; index++) {
    try {
      if ((outputs[index] as SoloOutput).write()) scheduler.wrote = true;
    } catch (error) {
      scheduler.fail(error);
    }
  }
}

export function anotherAnimator(): TypeError {
  return new TypeError(
    'play: another Animator is driving this target; use that one, or stop its plays first',
  );
}

/** For errors and warnings. */
export function describePlay({ name }: TrackOwner): string {
  return name === undefined ? 'a play' : `the play ${show(name)}`;
}
