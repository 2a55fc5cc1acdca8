// One playing of a motion: the state machine behind a Playback.
import { finite } from '../../runtime/checks.js';
import { Clock } from '../output/clock.js';
import { unclaim } from '../output/drivers.js';
import { endAll, uncover } from './ending.js';
import type { PlayOptions, Playback, PlaybackState } from './playback.js';
import { PlayCallbacks } from './play-callbacks.js';
import type { Scheduler } from './scheduler.js';
import { type Track, TrackState } from '../output/track.js';

/** Under reduced motion: how many plays of a chain end at the same instant. */
const MOST_INSTANT_LINKS = 16;

export class Play implements Playback {
  readonly clock: Clock;
  readonly persists: boolean;
  tracks: Track[] = [];
  readonly callbacks: PlayCallbacks;
  /** Its place in a chain of plays that each began at the end of another, within one update. */
  link = 0;
  /** Its targets are being read. A getter that stops them meanwhile comes before it, and so leaves it be. */
  attaching = false;
  /** It is endless, reduced motion has skipped its finite steps, and that has yet to be reported. */
  skipping = false;

  private status: 'live' | 'finished' | 'stopped' = 'live';
  private paused: boolean;
  private wantedSpeed: number;
  /** Set while its clock waits for an update: the instant to count from, or NaN for that update's. */
  private startAt?: number;
  private shown = false;
  private uncoveredAt: number;
  private outcome?: Promise<boolean>;
  private resolveOutcome?: (completed: boolean) => void;

  /** `options` have been checked. */
  constructor(
    readonly scheduler: Scheduler,
    readonly duration: number,
    options: PlayOptions,
  ) {
    this.persists = !!options.persist;
    this.paused = !!options.paused;
    this.wantedSpeed = options.speed ?? 1;
    this.clock = new Clock(duration);
    if (this.wantedSpeed < 0) this.clock.base = duration;
    this.callbacks = new PlayCallbacks(this, options);
    this.uncoveredAt = ++scheduler.turnover;
  }

  get time(): number {
    return this.clock.clamp(this.clock.timeAt(this.scheduler.now));
  }

  get state(): PlaybackState {
    return this.status !== 'live' ? this.status : this.paused ? 'paused' : 'playing';
  }

  get finished(): Promise<boolean> {
    return (this.outcome ??= new Promise((resolve) => {
      if (this.status === 'live') this.resolveOutcome = resolve;
      else resolve(this.status === 'finished');
    }));
  }

  get speed(): number {
    return this.wantedSpeed;
  }

  set speed(speed: number) {
    finite(speed, 'speed');
    this.change(() => {
      if (speed * this.wantedSpeed < 0) this.uncover();
      this.wantedSpeed = speed;
    });
  }

  get weight(): number {
    return this.clock.weightAt(this.scheduler.now);
  }

  set weight(weight: number) {
    finite(weight, 'weight', 0, 1);
    if (this.over) return;
    this.scheduler.act(() => {
      this.clock.weight = weight;
      this.publish();
    });
  }

  pause(): this {
    return this.paused ? this : this.change(() => (this.paused = true));
  }

  resume(): this {
    return this.change(() => this.playOn());
  }

  reverse(): this {
    this.checkRevivable('reverse');
    return this.change(() => {
      this.wantedSpeed = -this.wantedSpeed || 0;
      this.playOn();
    });
  }

  seek(ms: number): this {
    const time = finite(typeof ms === 'number' ? this.clock.clamp(ms) : ms, 'seek: ms');
    this.checkRevivable('seek');
    if (this.over) return this;
    this.scheduler.act(() => {
      this.change(() => {
        this.uncover();
        this.jumpTo(time);
        if (this.waiting) this.startAt = NaN;
      });
      this.show();
    }, true);
    return this;
  }

  finish(): this {
    if (this.duration === Infinity)
      throw new RangeError('finish: an endless play has no end; use stop or fadeOut');
    if (this.status !== 'live') return this;
    const { scheduler, callbacks } = this;
    scheduler.act(() => {
      this.halt();
      this.jumpTo(this.wantedSpeed < 0 ? -Infinity : this.duration);
      this.conclude('finished');
      scheduler.writes.write(this.tracks);
      scheduler.callbacks.add(scheduler.now, () => {
        callbacks.report(true);
        callbacks.callOnComplete(scheduler.now, scheduler.dormant ? -1 : 0);
      });
    }, true);
    return this;
  }

  stop(): void {
    endAll(this.scheduler, [this], false);
  }

  cancel(): void {
    endAll(this.scheduler, [this], true);
  }

  fadeOut(ms: number): this {
    finite(ms, 'fadeOut: ms', 0);
    if (!this.shown || !ms || this.scheduler.reducedMotion) this.cancel();
    return this.change(() => {
      const { clock } = this;
      if (!clock.fadeDuration) clock.drift = this.state === 'playing' ? this.wantedSpeed : 0;
      this.halt();
      clock.fadeDuration = ms;
      this.paused = true;
    });
  }

  /** It has ended for good. */
  get over(): boolean {
    return this.status === 'stopped' || (this.status === 'finished' && !this.persists);
  }

  get waiting(): boolean {
    return this.startAt !== undefined;
  }

  /** What it shows changes with time. */
  get running(): boolean {
    return this.clock.rate !== 0 || this.clock.fadeStart < Infinity;
  }

  /** It has reached its end, or has faded out. */
  get due(): boolean {
    return this.clock.dueAt <= this.scheduler.now;
  }

  get covered(): boolean {
    return this.tracks.every((track) => track.ended || track.covered);
  }

  /** Once its tracks are attached: has it start at the next update, or as the next link of a chain. */
  enter(at: number | undefined): void {
    this.wait(at);
    this.publish();
  }

  /** The update that it was waiting for has come. */
  begin(start: number): void {
    const since = Number.isNaN(this.startAt) ? start : (this.startAt as number);
    this.startAt = undefined;
    this.shown = true;
    this.run(since);
    this.publish();
  }

  /** The animator's `reducedMotion` has changed. */
  refresh(): void {
    if (!this.waiting && this.status === 'live' && !this.clock.fadeDuration) this.change(() => {});
  }

  /** Goes back to the marker whose callback has just held or turned it. */
  rewind(time: number): void {
    this.change(() => (this.clock.base = time));
    this.show();
  }

  /** It is due; unless an earlier callback changes that, it ends when its turn on the callback queue comes. */
  scheduleEnd(link: number): void {
    const { clock, scheduler } = this;
    const instant = clock.dueAt;
    scheduler.callbacks.add(instant, () => {
      if (!this.due) return;
      if (clock.fadeDuration) return this.end(true);
      this.halt();
      this.conclude('finished', true);
      this.callbacks.callOnComplete(instant, link);
    });
  }

  /** Stops or cancels it. Only to be called within `scheduler.act` or an update. */
  end(takeBack: boolean, draw = true): void {
    if (this.over || this.attaching) return;
    this.halt();
    this.conclude('stopped', false, takeBack || !this.shown);
    if (draw) this.scheduler.writes.write(this.tracks);
  }

  /** Stops one of its tracks while the others play on. */
  stopTrack(track: Track): void {
    const { writes, now } = this.scheduler;
    if (this.attaching || track.ended) return;
    const held = Object.assign(new Clock(0), this.clock);
    held.hold(now);
    this.send(track, this.shown ? TrackState.Frozen : TrackState.Cancelled, held);
    writes.touch(track);
    writes.write([track]);
  }

  private checkRevivable(action: string): void {
    if (this.status !== 'finished' || this.persists) return;
    throw new TypeError(`${action}: this play has finished; play it with persist: true to keep it seekable`);
  }

  /** Holds the clock, lets `edit` change the play, and sets the clock going again to suit; unless it is over. */
  private change(edit: () => void): this {
    const { clock, scheduler } = this;
    if (this.over) return this;
    scheduler.act(() => {
      const wasRunning = this.running && !clock.fadeDuration;
      clock.hold(scheduler.now);
      edit();
      const atGoal =
        this.wantedSpeed < 0 ? clock.base <= 0 : clock.base >= this.duration || !this.wantedSpeed;
      if (this.status === 'finished' && (this.paused || !atGoal)) {
        this.status = 'live';
        this.outcome = undefined;
      }
      const moves = this.state === 'playing' || clock.fadeDuration;
      if (!this.waiting && moves && !wasRunning && (scheduler.dormant || scheduler.completion)) this.wait();
      if (!this.waiting) this.run(scheduler.now);
      this.publish();
    });
    return this;
  }

  private wait(at?: number): void {
    const { completion } = this.scheduler;
    this.startAt = at ?? completion?.instant ?? NaN;
    this.link = completion ? completion.link + 1 : 0;
    if (completion) this.scheduler.chained.add(this);
  }

  private run(since: number): void {
    let rate = this.state === 'playing' ? this.wantedSpeed : 0;
    this.skipping = rate > 0 && this.stilled;
    if (this.stilled) rate = 0;
    if (rate && this.scheduler.reducedMotion) {
      // A chain this long is a loop, which would flicker if it ran at every frame, so it waits its time out.
      if (this.link > MOST_INSTANT_LINKS) since += this.duration / Math.abs(rate);
      rate *= Infinity;
    }
    this.clock.run(since, rate);
  }

  /** Under reduced motion, an endless play shows its finite steps ended and holds the rest. */
  private get stilled(): boolean {
    return this.scheduler.reducedMotion && this.duration === Infinity;
  }

  private playOn(): void {
    this.uncover();
    this.paused = false;
    this.halt();
  }

  /** Holds the time and the weight where they are. */
  private halt(): void {
    this.clock.hold(this.scheduler.now);
    this.clock.dropFade(this.scheduler.now, this.tracks);
  }

  private show(): void {
    this.scheduler.writes.write(this.tracks);
    this.callbacks.callOnUpdate();
  }

  private jumpTo(time: number): void {
    this.clock.base = time;
    this.shown = true;
    this.callbacks.markers?.jumpTo(time);
  }

  /** A persist play that is taken up again wins its target back from the goals played since. */
  private uncover(): void {
    const { scheduler } = this;
    if (!this.persists || this.uncoveredAt === scheduler.turnover) return;
    this.uncoveredAt = scheduler.turnover;
    uncover(this);
  }

  private conclude(status: 'finished' | 'stopped', drawn?: boolean, takeBack?: boolean): void {
    if (this.status === 'finished') this.outcome = undefined;
    if (this.persists && status === 'stopped') this.scheduler.turnover++;
    this.status = status;
    this.startAt = undefined;
    this.skipping = false;
    this.resolveOutcome?.(status === 'finished');
    if (this.over) this.callbacks.markers?.release();
    this.publish(drawn, takeBack);
  }

  /** Tells the core, the write queue and the scheduler of a change. `drawn`: it looks as it did in the last draw. */
  private publish(drawn?: boolean, takeBack?: boolean): void {
    const { writes } = this.scheduler;
    const live = this.shown ? TrackState.Live : TrackState.Hidden;
    const state = takeBack ? TrackState.Cancelled : this.over ? TrackState.Frozen : live;
    for (const track of this.tracks) {
      if (track.ended) continue;
      this.send(track, state, this.clock);
      if (drawn) writes.rest(track);
      else writes.touch(track);
    }
    this.scheduler.file(this);
  }

  private send(track: Track, state: TrackState, clock: Clock): void {
    track.state = state;
    if (track.ended) unclaim(track);
    if (track.handle) clock.send(track, this.stilled);
  }
}
