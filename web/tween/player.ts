// The life of a tween: starting, stopping, and the callbacks of each update in Tween.js's order. Any callback
// may do anything to the tween, so what it may have changed is read again after it.
import { heap } from '../runtime/memory.js';
import { evaluateInSlot } from './alone.js';
import { nextId } from './clock.js';
import type { Loose } from './fields.js';
import { Mark, ResultField } from './generated.js';
import { TweenSchedule, runOf } from './schedule.js';
import { VALUES_OFFSET } from './record.js';
import { isReadAtOnce, store } from './stores.js';
import { type GroupEntry, UNSTEADY } from './table.js';

type Callback = ((object: Loose) => void) | undefined;

/** Engines keep an integer below this inside the object that holds it, which is faster to read than a boxed number. */
const SMALL_INTEGERS = 2 ** 30 - 1;
const NO_TWEENS: readonly Loose[] = [];

let fieldsAreWidened = false;

/**
 * V8 takes a field that starts as an integer to stay one, and at the first fraction rebuilds every tween there
 * is, which takes longer than making them. Having held undefined once, a field takes any number.
 */
function widenFields(player: Loose): void {
  fieldsAreWidened = true;
  for (const [key, value] of Object.entries(player))
    Object.assign(player, { [key]: undefined }, { [key]: value });
}

/** What a tween tells its group. */
export interface GroupListener {
  /** Starts `player` by calling `start`. */
  handOver(player: Player, start: () => void): void;
  /** `player` was restarted by its own `onComplete`. */
  restarted(player: Player): void;
  completed(player: Player): void;
}

/** None for a tween of Tween.js itself. */
export function ownPlayerOf(tween: Loose): Player | undefined {
  return tween._player?.();
}

/** None without a group, or in one of Tween.js itself. */
function listenerOf({ group }: Player): GroupListener | undefined {
  return group?._updater?.();
}

export class Player extends TweenSchedule {
  id = nextId();
  /** The public group, which may be one of Tween.js itself. */
  group: Loose = undefined;
  /** See strays.ts. */
  everUpdated = false;
  countedAsStray = false;
  playing = false;
  paused = false;
  /** Whether it has completed since its last start. */
  completed = false;
  /** Whether that was by `end`. */
  cutShort = false;
  /** `update` as its group's entry defines it. */
  plainUpdate: unknown = undefined;
  /** Kept by its group: the update in which it last completed, and whether it awaits one after a hand-over. */
  completedIn = 0;
  awaitsTurn = false;

  chained = NO_TWEENS;
  onStart: Callback = undefined;
  onEveryStart: Callback = undefined;
  onUpdate: GroupEntry['onUpdate'] = undefined;
  onRepeat: Callback = undefined;
  onComplete: Callback = undefined;
  onStop: Callback = undefined;

  pausedAt = 0;
  /** Chained tweens are stopped once for each start, which also ends the way round a loop. */
  chainStopped = false;
  stops = 0;

  private startDue = true;
  private everyStartDue = true;
  /** Inside `end` or `onComplete`, where neither may begin again. */
  private closing = false;
  /** Counts starts and completions, so that an update notices one made by a callback. */
  private epoch = 0;
  /** While this equals `ticket`, an update of the tween by itself may skip `step`, as `steadyMark` lets a group. */
  private steadyTicket = UNSTEADY;

  constructor(tween: unknown, object: unknown) {
    super(tween, object);
    if (!fieldsAreWidened) widenFields(this);
  }

  /** Whether `update` has not been overridden, so that a group may do without calling it. */
  isPlain(): boolean {
    return this.tween.update === this.plainUpdate;
  }

  wantsRow(): boolean {
    return !this.entry && this.playing && !this.paused && this.isPlain() && !this.liveGoals;
  }

  start(time: number, fromCurrentValues: boolean): void {
    this.prepare(fromCurrentValues);
    this.changed();
    this.origin = Number(time) + this.delay;
    this.repeats = this.initialRepeats;
    this.shifts = this.ended = 0;
    this.mark = Mark.NotStarted;
    this.playing = this.startDue = this.everyStartDue = true;
    this.reversed = this.paused = this.completed = this.cutShort = this.chainStopped = this.closing = false;
    this.epoch++;
  }

  end(): void {
    if (this.closing || (this.completed && this.isAtEnd())) return;
    if (this.layout) this.prepare(false);
    this.changed();
    if (this.repeats === Infinity) this.ended = this.repeats = Math.max(runOf(this.mark), 0);
    this.paused = false;
    this.closing = this.cutShort = true;
    try {
      this.step(Infinity, this.evaluate(Infinity), 0);
    } finally {
      this.closing = false;
    }
  }

  /** Returns whether the tween goes on. */
  update(time: number): boolean {
    if (this.closing) return false;
    const at = this.ticket === this.steadyTicket && evaluateInSlot(this, time);
    const { f64 } = heap();
    if (!at || f64[at + ResultField.Mark] !== this.mark) return this.step(time, this.evaluate(time), 0);
    // Further into the same run: all that `step` would do.
    const { epoch } = this;
    const elapsed = f64[at + ResultField.Elapsed];
    store(this.object, this.layout!.root.place, f64, at + VALUES_OFFSET);
    this.onUpdate?.call(this.tween, this.object, elapsed);
    return epoch === this.epoch || this.playing;
  }

  /** An update, given the result at `time`. */
  step(time: number, results: Float64Array, at: number): boolean {
    this.leaveSteady();
    this.steadyTicket = UNSTEADY;
    const { epoch, stops } = this;
    const mark = this.markIn(results, at);
    if (mark < 0) return true;
    const runIsOver = mark !== 2 * runOf(mark);
    // Nothing happens in the gap between two runs.
    if (runIsOver && mark === this.mark && this.gap > 0 && runOf(mark) < this.ended) return true;

    if (this.everyStartDue && runOf(mark) >= this.ended && this.announceRun()) {
      if (epoch !== this.epoch) return this.playing;
      results = this.evaluate(time);
      at = 0;
      if (results[ResultField.Mark] < 0) return true;
    }
    const elapsed = results[at + ResultField.Elapsed];
    this.retimed = false;
    this.show(results, at);
    this.onUpdate?.call(this.tween, this.object, elapsed);
    if (epoch !== this.epoch) return this.playing;
    const inSameRun = this.mark === 2 * this.ended && !(this.retimed && runIsOver);
    if (!inSameRun && !this.endRuns(time, stops)) return false;
    if (!this.everyStartDue && this.mark === 2 * this.ended) this.enterSteady();
    return true;
  }

  /** Lets updates do without `step` for the rest of this run, if no function of the user's shapes the values. */
  private enterSteady(): void {
    const { entry } = this;
    const root = this.batchedLayout()?.root;
    if (!root || this.readList) return;
    if (!entry) {
      if (this.ticket && !this.liveGoals && isReadAtOnce(root.place)) this.steadyTicket = this.ticket;
      return;
    }
    entry.root = root;
    entry.places = root.place;
    entry.steadyMark = this.mark < SMALL_INTEGERS ? this.mark | 0 : this.mark;
    const silent = !this.gap && !this.onUpdate && !this.onRepeat && !this.onEveryStart;
    entry.silentUntil = silent ? Math.min(2 * this.repeats + 1, SMALL_INTEGERS) | 0 : 0;
    entry.object = this.object;
    entry.onUpdate = this.onUpdate;
    entry.tween = this.tween;
  }

  leaveSteady(): void {
    const { entry } = this;
    if (!entry || entry.steadyMark === UNSTEADY) return;
    if (entry.steadyMark !== this.mark) {
      this.mark = entry.steadyMark;
      this.ended = this.endedByMark();
      this.everyStartDue = runOf(this.mark) < this.ended;
    }
    entry.steadyMark = UNSTEADY;
    entry.silentUntil = 0;
  }

  call(callback: Callback): void {
    // Tween.js takes anything falsy for no callback.
    if (callback) callback.call(this.tween, this.object);
  }

  /** Returns whether any callback ran. */
  private announceRun(): boolean {
    const onStart = this.startDue ? this.onStart : undefined;
    // A callback that restarts the tween is not called again for that.
    this.startDue = this.everyStartDue = false;
    this.call(onStart);
    const { onEveryStart } = this;
    this.call(onEveryStart);
    this.startDue = this.everyStartDue = false;
    return Boolean(onStart || onEveryStart);
  }

  /** Brings the mark into line with a schedule that a callback has changed. */
  private catchUp(time: number): void {
    if (!this.retimed) return;
    this.retimed = false;
    const wasAtEnd = this.isAtEnd();
    const results = this.evaluate(time);
    this.mark = this.markIn(results, 0);
    if (this.isAtEnd() && !wasAtEnd) this.show(results, 0);
  }

  private endRuns(time: number, stops: number): boolean {
    const { epoch } = this;
    this.catchUp(time);
    const before = this.ended;
    this.ended = this.endedByMark();
    if (this.ended > before) {
      const interrupted = () => epoch !== this.epoch || stops !== this.stops || this.paused;
      this.everyStartDue = true;
      this.call(this.onRepeat);
      if (!interrupted()) this.catchUp(time);
      if (!interrupted() && runOf(this.mark) >= this.ended) this.announceRun();
      if (interrupted()) return epoch === this.epoch || this.playing;
      this.catchUp(time);
    }
    return !this.isAtEnd() || this.complete(stops);
  }

  private complete(stops: number): boolean {
    const { epoch } = this;
    this.changed();
    this.closing = this.completed = true;
    try {
      this.call(this.onComplete);
    } finally {
      this.closing = false;
    }
    if (epoch !== this.epoch) {
      listenerOf(this)?.restarted(this);
      return this.playing;
    }
    if (stops === this.stops) for (const next of this.chained) this.handOverTo(next);
    this.changed();
    this.playing = false;
    this.epoch++;
    listenerOf(this)?.completed(this);
    return this.playing;
  }

  private handOverTo(next: Loose): void {
    const start = () => next.start(this.endOf(this.repeats), false);
    const player = ownPlayerOf(next);
    const listener = player && listenerOf(player);
    if (listener) listener.handOver(player, start);
    else start();
  }
}
