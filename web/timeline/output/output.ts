// The one interface through which the timeline knows targets.
import type { Handle } from '../../runtime/handles.js';
import type { Scheduler } from '../playback/scheduler.js';
import { timingCore } from '../core.js';
import type { Track } from './track.js';

/** Draws outputs of one kind together, as of `scheduler.now`. It reports to `scheduler.wrote` and `scheduler.fail`. */
export type Writer = (outputs: readonly Output[], scheduler: Scheduler) => void;

/** What an output must have unless it has a writer of its own. */
interface Writable {
  /** Writes the target as of `scheduler.now`, and returns whether anything was written. */
  write(): boolean;
}

export function writeEach(outputs: readonly Output[], scheduler: Scheduler): void {
  for (let index = 0; index < outputs.length; index++) {
    try {
      if ((outputs[index] as Output & Writable).write()) scheduler.wrote = true;
    } catch (error) {
      scheduler.fail(error);
    }
  }
}

/**
 * The state that an animator keeps for something that tracks draw on, from the first track's joining until the
 * last has left. A family finds it again by its target, and calls `track.join`.
 */
export abstract class Output {
  /** The tracks whose plays have not ended for good, in the order played. */
  readonly tracks = new Set<Track>();
  /** Those that are moving, or have changed since the last draw; these may have ended. */
  readonly awake = new Set<Track>();
  /** Whether the scheduler has it among the outputs to draw. */
  listed = false;

  constructor(readonly scheduler: Scheduler) {}

  /** A kind of output that is quicker to draw in batches overrides this. */
  get writer(): Writer {
    return writeEach;
  }

  /** Called after the draw that follows the end of these tracks. Their handles are released afterwards. */
  settle(ended: readonly Track[]): void {
    for (const stack of new Set(ended.flatMap((track) => this.stacksOf(track))))
      timingCore().settleStack(stack);
  }

  /** The stacks (see cpp/timing/stack.hpp) in which a track has layers here, if this output uses stacks. */
  abstract stacksOf(track: Track): readonly Handle[];

  /** Called once callbacks have had their chance to play on it again: frees what `settle` left unused. */
  sweep(): void {}

  /** No track is left: frees what it holds in the core, and makes the family forget it. */
  abstract release(): void;
}

/** Throws if `holder` belongs to another animator than `scheduler`. */
export function checkScheduler(holder: { scheduler: Scheduler } | undefined, scheduler: Scheduler): void {
  if (!holder || holder.scheduler === scheduler) return;
  throw new TypeError('play: another Animator is driving this target; use that one, or stop its plays first');
}
