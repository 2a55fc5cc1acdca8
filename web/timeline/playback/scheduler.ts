// The inside of an Animator: its plays, and the order in which an update writes, calls back and tidies up.
import { Handles } from '../../runtime/handles.js';
import { Coverage } from '../output/coverage.js';
import { Tier } from '../generated.js';
import type { Output, Outside, Scheduler, Track, TrackOwner } from '../output/output.js';
import type { PlayTrack } from '../output/track.js';
import { blame, playOf, stopLostTracks } from '../output/troubles.js';
import { WriteQueue } from '../output/write-queue.js';
import { CallbackQueue } from './callback-queue.js';
import { type Runner, RunningPlays } from './running-plays.js';

/** In one update: the length of a chain of plays started in onComplete, and of all such chains together. */
const MOST_LINKS = 10_000;
const MOST_LINKS_IN_ALL = 250_000;

/** A longer gap between updates, in milliseconds, is a pause and not a frame. */
const LONGEST_FRAME = 250;

/** A play, as its scheduler knows it. */
export interface ScheduledPlay extends TrackOwner, Runner {
  readonly tracks: readonly PlayTrack<ScheduledPlay>[];
  /** It has ended for good. */
  readonly over: boolean;
  /** Its clock starts at the next update. */
  readonly waiting: boolean;
  /** It has not been shown yet. */
  readonly fresh: boolean;
  /** It is a chase. */
  readonly chases: boolean;
  readonly scrub: Steering | undefined;
  /** Later plays have left nothing of it to show. */
  readonly covered: boolean;
  /** Its place in a chain of plays that each began at the end of another, within one update. */
  readonly link: number;
  /** None if it has no callbacks or markers. */
  readonly callbacks: Reporting | undefined;
  /** The update that it was waiting for has come, and by default it starts at `start`. */
  begin(start: number): void;
  /** The animator's `reducedMotion` has changed. */
  refresh(): void;
  /** It is running toward an end at which its overlays are to be adopted, and has no marker that could halt it first. */
  readonly leavesOverlays: boolean;
  /** It has reached its end, or has faded out. */
  scheduleEnd(link: number): void;
  /** Stops it, or with `takeBack` cancels it. The caller has its tracks written. */
  /** If it `interrupts`, the next play on its targets replaces it. */
  end(takeBack: boolean, interrupts?: boolean): void;
}

/** What moves the time of a paused play, at each update. */
export interface Steering {
  step(): void;
}

/** An update first has every play `prepare`, and then `report`, so that no callback sways what is reported. */
export interface Reporting {
  /** It has something to report before the play's end. */
  readonly watches: boolean;
  prepare(): void;
  report(): void;
}

function keepIn<T>(set: Set<T>, item: T, kept: boolean): void {
  if (kept) set.add(item);
  else if (set.size) set.delete(item);
}

/** The tracks with late writers that share an output with `tracks`, and have come to their end for good by `now`. */
function endedLookers(tracks: readonly Track[], now: number): PlayTrack<ScheduledPlay>[] {
  const beside = tracks.flatMap(({ outputs }) => outputs.flatMap((output) => [...output.tracks]));
  return [...new Set(beside as PlayTrack<ScheduledPlay>[])].filter(
    ({ lateWriter, play: { persists, clock } }) =>
      lateWriter && !persists && clock.stopAt === undefined && clock.endsAt <= now,
  );
}

const steer = (play: ScheduledPlay) => play.scrub?.step();
const prepare = (play: ScheduledPlay) => play.callbacks?.prepare();
const scheduleEnd = (play: ScheduledPlay) => play.scheduleEnd(0);
const report = (play: ScheduledPlay) => play.callbacks?.report();

export class PlayScheduler implements Scheduler {
  now = 0;
  wrote = false;
  latePass = 0;
  adoptions = 0;
  readonly handles = new Handles();
  readonly coverage = new Coverage<TrackOwner>();
  readonly writes = new WriteQueue(this);
  reducedMotion = false;
  /** Every play that has not ended for good. */
  readonly plays = new Set<ScheduledPlay>();
  /** Counts the plays started and stopped, so that a persist play can tell whether any may now cover it. */
  turnover = 0;
  /** `now` may lie far in the past, so that what starts moving must count from the next update. */
  dormant = true;
  /** It has been idle at some time since the last update, which may therefore be long past. */
  rested = true;
  /** In an update: the instant that it goes on from. That is the last update, unless a pause has come between. */
  frameStart = 0;
  /** Inside an onComplete: the instant at which that play ended, and its place in its chain. */
  completion: { readonly instant: number; readonly link: number } | undefined = undefined;
  /** Waiting plays to evaluate in this same update, as the next links after the play that has just ended. */
  readonly chained = new Set<ScheduledPlay>();

  private readonly queue = new CallbackQueue();
  private readonly waiting = new Set<ScheduledPlay>();
  private readonly running = new RunningPlays<ScheduledPlay>();
  /** The running plays that have something to report before their end. */
  private readonly watched = new Set<ScheduledPlay>();
  private readonly scrubbed = new Set<ScheduledPlay>();
  private readonly leavingOverlays = new Set<ScheduledPlay>();
  /** How many updates and changes are under way, one inside another. */
  private depth = 0;
  private failure: { readonly error: unknown; readonly play?: TrackOwner } | undefined = undefined;
  /** The plays that have lost a target in the last write. */
  private readonly bereft = new Set<TrackOwner>();
  private asleep = true;

  private readonly warned = new Set<string>();
  /** The objects on which a running play has been stopped or cancelled since the last update. */
  private readonly interrupted = new Set<object>();

  constructor(
    private readonly onWake: (() => void) | undefined,
    private readonly onWarning: ((message: string) => void) | undefined,
    readonly outside: Outside,
  ) {}

  get idle(): boolean {
    const { running, waiting, watched, scrubbed } = this;
    return !running.size && !waiting.size && !watched.size && !scrubbed.size && this.writes.clean;
  }

  /** An update or a change is under way, and this is one of its callbacks. */
  get busy(): boolean {
    return this.depth > 0;
  }

  fail(error: unknown): void {
    this.failure ??= { error };
  }

  /** Whether a warning of this cause would be passed on. */
  wouldWarn(cause: string): boolean {
    return !!this.onWarning && !this.warned.has(cause);
  }

  warn(cause: string, message: string): void {
    if (!this.wouldWarn(cause)) return;
    this.warned.add(cause);
    this.guard(this.onWarning, `tweenwarp: ${message}`);
  }

  /** A track of a running play has been stopped or cancelled. */
  noteInterruption(track: Track): void {
    for (const member of track.members) this.interrupted.add(member);
  }

  /** The plays that have come to be wholly covered since the last call. */
  takeCovered(): ScheduledPlay[] | undefined {
    const plays = this.coverage.take() as ScheduledPlay[] | undefined;
    return plays?.filter((play) => !play.over && play.covered);
  }

  defer(instant: number, action: () => void): void {
    this.queue.add(instant, action);
  }

  skip(output: Output, error: unknown): void {
    if (output.failing) return;
    const play = playOf(output);
    // An update throws one error, so another play's has to wait for the next.
    if (this.failure && this.failure.play !== play) return;
    output.failing = true;
    this.failure ??= { error: blame(play, error), play };
  }

  abandon(output: Output): void {
    if (output.gone) return;
    output.gone = true;
    for (const { play } of output.tracks) this.bereft.add(play);
  }

  /** Runs a callback; what it throws is thrown again when the update is complete. */
  guard<T>(callback: ((argument: T) => void) | undefined, argument: T): void {
    try {
      callback?.(argument);
    } catch (error) {
      this.fail(error);
    }
  }

  /** Files a play whose state has changed. */
  file(play: ScheduledPlay): void {
    if (play.over) this.plays.delete(play);
    keepIn(this.waiting, play, play.waiting);
    this.running.file(play);
    keepIn(this.leavingOverlays, play, play.leavesOverlays);
    keepIn(this.scrubbed, play, !!play.scrub);
    keepIn(this.watched, play, !!play.callbacks?.watches);
  }

  /** Makes a change from outside an update, or from a callback, and then runs whatever follows from it. */
  act(change: () => void, rethrow = false): void {
    this.depth++;
    try {
      change();
    } finally {
      if (this.depth === 1) this.conclude();
      this.depth--;
    }
    if (this.depth) return;
    this.rested ||= this.idle;
    if (this.asleep && (this.wrote || !this.idle)) {
      this.asleep = false;
      this.guard(this.onWake, undefined);
    }
    if (rethrow) this.rethrow();
  }

  end(plays: Iterable<TrackOwner>, takeBack: boolean): void {
    this.act(() => {
      const tracks: PlayTrack[] = [];
      for (const play of [...plays] as ScheduledPlay[]) {
        if (play.over) continue;
        play.end(takeBack);
        for (const track of play.tracks) tracks.push(track);
      }
      this.writes.write(tracks);
      this.settle();
    });
  }

  /** Just before an update, which will show the change. */
  setReducedMotion(reduced: boolean): void {
    this.reducedMotion = reduced;
    this.asleep = false;
    for (const play of [...this.plays]) play.refresh();
  }

  /**
   * Moves the clock to `now`, which is `gap` milliseconds of real time after the last update. Waiting plays start at
   * `start`. Returns whether anything was written.
   */
  update(now: number, start: number, gap: number): boolean {
    this.frameStart = this.dormant || gap > LONGEST_FRAME ? start : this.now;
    const last = this.now;
    this.now = now;
    this.dormant = this.rested = false;
    if (!this.idle || this.writes.hasChores || this.interrupted.size) {
      this.depth++;
      try {
        this.showFrame(start, last);
      } catch (error) {
        this.fail(error);
      }
      this.conclude();
      this.writes.catchUp();
      this.depth--;
    }
    this.asleep = this.rested = this.idle;
    this.dormant = this.asleep && !!this.onWake;
    this.rethrow();
    const { wrote } = this;
    this.wrote = false;
    return wrote;
  }

  private showFrame(start: number, last: number): void {
    const { waiting, interrupted } = this;
    // A play that replaces a running one goes on from the last update, or a new goal in each frame would never move.
    if (waiting.size) {
      for (const play of [...waiting])
        if (play.waiting) play.begin(play.chases || this.replaces(play) ? this.frameStart : start);
    }
    if (this.leavingOverlays.size) this.adoptEndedOverlays(last);
    if (interrupted.size) interrupted.clear();
    if (this.scrubbed.size) this.scrubbed.forEach(steer);
    this.writes.writeFrame();
    if (this.bereft.size) this.stopLost();
    if (this.watched.size) this.watched.forEach(prepare);
    this.running.due(this.now)?.forEach(scheduleEnd);
    if (this.watched.size) this.watched.forEach(report);
  }

  /** What an overlay leaves depends on what moves beneath it, so it is adopted as of its end, and not of this frame. */
  private adoptEndedOverlays(last: number): void {
    const { now } = this;
    let ended: ScheduledPlay[] | undefined;
    for (const play of this.leavingOverlays) if (play.clock.endsAt < now) (ended ??= []).push(play);
    if (!ended) return;
    let aimed = false;
    try {
      for (const play of ended.sort((a, b) => a.clock.endsAt - b.clock.endsAt)) {
        this.now = Math.min(Math.max(play.clock.endsAt, last), now);
        this.scrubbed.forEach(steer);
        const overlays = play.tracks.filter(({ tier }) => tier !== Tier.Base);
        // A lookAt that has ended by then keeps its aim, whatever is adopted after that.
        const lookers = this.writes.hasLateWriters ? endedLookers(overlays, this.now) : [];
        // Its subject may be moving too, but one write of everything has to serve all in this update.
        if (lookers.length && !aimed) this.writes.writeFrame();
        aimed ||= lookers.length > 0;
        this.writes.write(lookers);
        for (const track of [...lookers, ...overlays]) track.play.stopTrack(track);
        this.settle();
      }
    } finally {
      this.now = now;
    }
  }

  private replaces(play: ScheduledPlay): boolean {
    const { interrupted } = this;
    if (!interrupted.size || !play.fresh) return false;
    return play.tracks.some(({ members }) => members.some((member) => interrupted.has(member)));
  }

  private stopLost(): void {
    for (const play of this.bereft) {
      this.bereft.delete(play);
      stopLostTracks(play, this);
    }
  }

  /** Runs the callbacks that are due, and tidies up. It never throws, so that no error leaves the animator stuck. */
  private conclude(): void {
    let links = 0;
    for (let run = this.queue.take(); run; run = this.queue.take()) {
      try {
        run();
        if (this.chained.size) links = this.runChained(links);
      } catch (error) {
        this.fail(error);
      }
    }
    try {
      if (this.bereft.size) this.stopLost();
      this.settle();
      this.writes.sweep();
    } catch (error) {
      this.fail(error);
    }
  }

  /** Starts the plays that an onComplete has just made. `links` counts those in this update that were not the first of a chain. */
  private runChained(links: number): number {
    const chained = [...this.chained].filter((play) => play.waiting && play.link <= MOST_LINKS);
    this.chained.clear();
    if (chained[0]?.link > 1) {
      links += chained.length;
      // Links past the limits keep their start, and so their phase, and wait for the next update.
      if (links > MOST_LINKS_IN_ALL) return links;
    }
    for (const play of chained) play.begin(this.now);
    this.writes.write(chained.flatMap((play) => play.tracks));
    this.settle();
    for (const play of chained) {
      if (play.callbacks?.watches) prepare(play);
      if (play.clock.dueAt <= this.now) play.scheduleEnd(play.link);
    }
    chained.forEach(report);
    return links;
  }

  /** Folds what has ended, and stops the endless plays that this leaves wholly covered. */
  private settle(): void {
    while (this.writes.settle()) this.takeCovered()?.forEach(this.dealWithCovered, this);
  }

  private dealWithCovered(play: ScheduledPlay): void {
    if (play.clock.duration === Infinity) {
      play.end(false, false);
      return this.writes.write(play.tracks);
    }
    for (const { outputs } of play.tracks) {
      for (const output of outputs) (output.coveredPlays ??= new Set()).add(play);
    }
  }

  private rethrow(): void {
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure.error;
  }
}
