// The inside of an Animator: its plays, and the order in which an update draws, calls back and tidies up.
import { Handles } from '../../runtime/handles.js';
import { CallbackQueue } from './callback-queue.js';
import { WriteQueue } from '../output/write-queue.js';
import type { Play } from './play.js';

/** In one update: the length of a chain of plays started in onComplete, and of all such chains together. */
const MOST_LINKS = 10_000;
const MOST_LINKS_IN_ALL = 250_000;

function keepIn<T>(set: Set<T>, item: T, kept: boolean): void {
  if (kept) set.add(item);
  else set.delete(item);
}

export class Scheduler {
  /** The animator's clock. */
  now = 0;
  reducedMotion = false;
  /** Whether a target has been written since the animator last asked. */
  wrote = false;
  /** Counts the times that a target was found changed by others. */
  adoptions = 0;
  /** Inside an onComplete: the instant at which that play ended, and its place in its chain. */
  completion?: { readonly instant: number; readonly link: number };
  readonly handles = new Handles();
  readonly writes = new WriteQueue(this);
  readonly callbacks = new CallbackQueue();
  /** Every play that has not ended for good. */
  readonly plays = new Set<Play>();
  /** The targets of the plays that have no step on their own target, by which they can still be stopped. */
  readonly nominalTargets = new Map<Play, object>();
  /** Counts the plays started and stopped, so that a persist play can tell whether any may now cover it. */
  turnover = 0;
  /** Whether any endless play has had steps that later goals could cover. */
  anyCoverable = false;
  /** `now` may lie far in the past, so that what starts moving must count from the next update. */
  dormant = true;
  /** Waiting plays to evaluate in this same update, as the next links after the play that has just ended. */
  readonly chained = new Set<Play>();

  /** How many updates and changes are under way, one inside another. */
  depth = 0;

  /** Plays whose clocks start at the next update. */
  private readonly waiting = new Set<Play>();
  private readonly running = new Set<Play>();
  /** The running plays that have something to report before their end. */
  private readonly watched = new Set<Play>();
  /** No running play ends before this, so that steady frames look at none of them. */
  private nextEnd = Infinity;
  private failure?: { error: unknown };
  private asleep = true;

  constructor(private readonly onWake: (() => void) | undefined) {}

  get idle(): boolean {
    return !this.running.size && !this.waiting.size && !this.watched.size && this.writes.clean;
  }

  fail(error: unknown): void {
    this.failure ??= { error };
  }

  /** Runs a user's callback; what it throws is rethrown when the update is complete. */
  guard<T>(callback: ((argument: T) => void) | undefined, argument: T): void {
    try {
      callback?.(argument);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Files a play whose state has changed. */
  file(play: Play): void {
    keepIn(this.plays, play, !play.over);
    if (play.over) this.nominalTargets.delete(play);
    keepIn(this.waiting, play, play.waiting);
    keepIn(this.running, play, play.running);
    keepIn(this.watched, play, play.callbacks.watches);
    this.nextEnd = Math.min(this.nextEnd, play.clock.dueAt);
  }

  /** Makes a change from outside an update, or from a callback, and then runs whatever follows from it. */
  act(change: () => void, rethrow?: boolean): void {
    this.depth++;
    try {
      change();
    } finally {
      if (this.depth === 1) this.conclude();
      this.depth--;
    }
    if (this.depth) return;
    if (this.asleep && (this.wrote || !this.idle)) {
      this.asleep = false;
      this.guard(this.onWake, undefined);
    }
    if (rethrow) this.rethrow();
  }

  /** Just before an update, which will show the change. */
  setReducedMotion(reduced: boolean): void {
    this.reducedMotion = reduced;
    this.asleep = false;
    for (const play of [...this.plays]) play.refresh();
  }

  /** Moves the clock to `now`. Waiting plays start at `start`. Returns whether anything was written. */
  update(now: number, start: number): boolean {
    this.now = now;
    this.dormant = false;
    if (!this.idle || this.writes.sleepers) {
      this.depth++;
      try {
        if (this.waiting.size) for (const play of [...this.waiting]) play.begin(start);
        this.writes.writeAll();
        if (this.watched.size) this.watched.forEach(prepare);
        if (now >= this.nextEnd) this.findEnded();
        if (this.watched.size) this.watched.forEach(report);
        this.conclude();
      } finally {
        this.depth--;
      }
    }
    this.asleep = this.idle;
    this.dormant = this.asleep && !!this.onWake;
    this.rethrow();
    const { wrote } = this;
    this.wrote = false;
    return wrote;
  }

  /** Folds what has ended, and stops the endless plays that this leaves wholly covered. */
  settle(): void {
    for (let outputs; (outputs = this.writes.settle());) {
      if (!this.anyCoverable) continue;
      for (const { tracks } of outputs)
        for (const { play } of tracks) if (play.duration === Infinity && play.covered) play.end(false);
    }
  }

  private findEnded(): void {
    this.nextEnd = Infinity;
    for (const play of this.running) {
      if (play.due) play.scheduleEnd(0);
      else this.nextEnd = Math.min(this.nextEnd, play.clock.dueAt);
    }
  }

  private conclude(): void {
    let links = 0;
    for (let run; (run = this.callbacks.take());) {
      run();
      if (!this.chained.size) continue;
      const chained = [...this.chained].filter((play) => play.waiting && play.link <= MOST_LINKS);
      this.chained.clear();
      // Links past the limits keep their start, and so their phase, and wait for the next update.
      if (chained[0]?.link > 1 && (links += chained.length) > MOST_LINKS_IN_ALL) continue;
      for (const play of chained) play.begin(this.now);
      this.writes.write(chained.flatMap((play) => play.tracks));
      this.settle();
      for (const play of chained) {
        if (play.callbacks.watches) prepare(play);
        if (play.due) play.scheduleEnd(play.link);
      }
      chained.forEach(report);
    }
    this.settle();
    this.writes.sweep();
  }

  private rethrow(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure.error;
  }
}

const prepare = (play: Play) => play.callbacks.prepare();
const report = (play: Play) => play.callbacks.report();
