// One playing of a motion: the state machine that its scheduler and controls.ts drive.
import type { Labels } from '../compile/labels.js';
import { Tier, TrackState } from '../generated.js';
import { Clock } from '../output/clock.js';
import { unclaim } from '../output/drivers.js';
import type { Outside, Track } from '../output/output.js';
import type { PlayTrack } from '../output/track.js';
import { warnOfHiddenGoals } from './hidden-goals.js';
import type { MarkedPlay } from './markers.js';
import type { PlayCallbacks } from './play-callbacks.js';
import { Outcome } from './outcome.js';
import type { PlayOptions, Playback, PlaybackState } from './playback.js';
import type { PlayScheduler, Steering } from './scheduler.js';

/** Under reduced motion: how many plays of a chain end at the same instant. */
const MOST_INSTANT_LINKS = 16;

export const NO_TRACKS: readonly PlayTrack<Play>[] = [];

const isOverlay = ({ tier }: Track) => tier !== Tier.Base;

export class Play implements MarkedPlay {
  readonly clock: Clock;
  readonly name: string | undefined;
  readonly persists: boolean;
  readonly outside: Outside | undefined;
  /** Rises from each play of an animator to the next. */
  readonly serial: number;
  /** Its public face. */
  playback!: Playback;
  tracks = NO_TRACKS;
  callbacks: PlayCallbacks | undefined = undefined;
  /** What it is to do when it is not paused. The clock has the rate at which it really runs. */
  speed: number;
  waiting = false;
  link = 0;
  runningIndex = -1;
  skipping = false;
  /** Its targets are being read. A getter that stops them meanwhile comes before it, and so leaves it be. */
  attaching = false;
  /** Set while a scrub moves it, though it is paused. */
  scrub: Steering | undefined = undefined;
  /** Called when it has ended for good. */
  onOver: (() => void) | undefined = undefined;

  status: 'live' | 'finished' | 'stopped' = 'live';
  paused: boolean;
  /** While it is waiting: the instant to count from, unless that is the next update. */
  startAt: number | undefined = undefined;
  shown = false;
  /** So many of its first tracks are known to have ended or been covered, which is for good. */
  private tracksGone = 0;
  /** The scheduler's `turnover` when it last took its targets back. */
  uncoveredAt: number;
  /** Made when `finished` is first read. */
  private outcome: Outcome | undefined = undefined;
  /** Set while it is on its way to `clock.stopAt`. */
  trip: Outcome | undefined = undefined;

  constructor(
    readonly scheduler: PlayScheduler,
    duration: number,
    readonly labels: Labels | undefined,
    options: PlayOptions,
  ) {
    this.name = options.name;
    this.persists = !!options.persist;
    this.outside = options.outside;
    this.paused = !!options.paused;
    this.speed = options.speed ?? 1;
    this.clock = new Clock(duration);
    if (this.speed < 0) this.clock.base = duration;
    this.serial = this.uncoveredAt = ++scheduler.turnover;
  }

  get time(): number {
    return this.clock.clamp(this.clock.timeAt(this.scheduler.now));
  }

  get state(): PlaybackState {
    if (this.status !== 'live') return this.status;
    return this.paused ? 'paused' : 'playing';
  }

  get over(): boolean {
    return this.status === 'stopped' || (this.status === 'finished' && !this.persists);
  }

  /** It is a chase: it cannot be sought, and it counts from the last update where it can. */
  get chases(): boolean {
    return false;
  }

  get fresh(): boolean {
    return !this.shown;
  }

  /** Its speed, with the sign of the way that it is going. */
  get velocity(): number {
    const { stopAt, base } = this.clock;
    if (stopAt === undefined) return this.speed;
    const size = Math.abs(this.speed) || 1;
    return stopAt < base ? -size : size;
  }

  get running(): boolean {
    return this.clock.running || !!this.scrub;
  }

  get leavesOverlays(): boolean {
    const { clock } = this;
    if (this.persists || !clock.rate || clock.duration === Infinity || clock.stopAt !== undefined)
      return false;
    return !this.callbacks?.markers && this.tracks.some(isOverlay);
  }

  get covered(): boolean {
    const { tracks } = this;
    while (tracks[this.tracksGone]?.ended || tracks[this.tracksGone]?.covered) this.tracksGone++;
    return this.tracksGone === tracks.length;
  }

  get finished(): Promise<boolean> {
    if (!this.outcome) {
      this.outcome = new Outcome();
      if (this.status !== 'live') this.outcome.resolve(this.status === 'finished');
    }
    return this.outcome.promise;
  }

  /** In an update, before it is written: its scrub has come to `time`, at the rate `drift`. */
  steer(time: number, drift: number): void {
    const { clock, tracks } = this;
    this.jumpTo(time);
    clock.drift = drift;
    for (let index = 0; index < tracks.length; index++)
      if (!tracks[index].ended) this.send(tracks[index], TrackState.Live, clock);
  }

  /** It has reached the time that `playTo` or `scrub` named, and has been written so. */
  arrive(): void {
    this.clock.hold(this.scheduler.now);
    this.endTrip(true);
    this.paused = true;
    this.publish(true);
  }

  /** Once its tracks are attached: has it start at `at`, at the next update, or as the next link of a chain. */
  enter(at: number | undefined): void {
    this.scheduler.plays.add(this);
    this.wait(at);
    this.publish();
  }

  begin(start: number): void {
    const since = this.startAt ?? start;
    this.waiting = false;
    this.startAt = undefined;
    this.shown = true;
    this.run(since);
    this.publish();
  }

  refresh(): void {
    if (!this.waiting && this.status === 'live' && !this.clock.fade) this.change(() => {});
  }

  rewind(time: number): void {
    this.change(() => (this.clock.base = time));
    this.show();
  }

  /** Unless an earlier callback changes that, it ends when its turn in the callback queue comes. */
  scheduleEnd(link: number): void {
    const { clock, scheduler } = this;
    const instant = clock.dueAt;
    scheduler.defer(instant, () => {
      if (clock.dueAt > scheduler.now) return;
      if (clock.fade) {
        this.end(true);
        scheduler.writes.write(this.tracks);
        return;
      }
      if (this.trip) return this.arrive();
      this.halt();
      this.conclude('finished');
      this.publish(true);
      this.callbacks?.callOnComplete(instant, link);
    });
  }

  end(takeBack: boolean, interrupts = true): void {
    if (this.over || this.attaching) return;
    if (interrupts && this.clock.rate)
      for (const track of this.tracks) this.scheduler.noteInterruption(track);
    this.halt();
    this.conclude('stopped');
    this.publish(false, takeBack || !this.shown);
  }

  stopTrack(given: Track): void {
    const track = given as PlayTrack<Play>;
    const { writes, now } = this.scheduler;
    if (this.attaching || track.ended) return;
    if (this.clock.rate) this.scheduler.noteInterruption(track);
    this.send(track, this.shown ? TrackState.Frozen : TrackState.Cancelled, this.clock.heldAt(now));
    writes.wake(track);
    writes.write([track]);
  }

  /** Holds the clock, lets `edit` change the play, and sets the clock going again to suit; unless it is over. */
  change(edit: () => void): void {
    const { clock, scheduler } = this;
    if (this.over) return;
    scheduler.act(() => {
      const wasRunning = clock.running && !clock.fade;
      clock.hold(scheduler.now);
      edit();
      const atGoal = this.speed < 0 ? clock.base <= 0 : clock.base >= clock.duration || !this.speed;
      if (this.status === 'finished' && (this.paused || this.trip || !atGoal)) {
        this.status = 'live';
        this.outcome = undefined;
      }
      const starts = !wasRunning && (this.state === 'playing' || !!clock.fade);
      if (!this.waiting && starts && (scheduler.dormant || scheduler.completion)) this.wait(undefined);
      if (!this.waiting) this.run(scheduler.now);
      this.publish();
    });
  }

  protected wait(at: number | undefined): void {
    const { completion } = this.scheduler;
    this.waiting = true;
    this.startAt = at ?? completion?.instant;
    this.link = completion ? completion.link + 1 : 0;
    if (completion) this.scheduler.chained.add(this);
  }

  protected run(since: number): void {
    let rate = this.state === 'playing' ? this.velocity : 0;
    const holdsStill = this.stilled && !this.trip;
    this.skipping = rate > 0 && holdsStill;
    if (holdsStill) rate = 0;
    if (rate && this.scheduler.reducedMotion) {
      // A chain this long is a loop, which would flicker if it ran at every frame, so it waits its time out.
      if (this.link > MOST_INSTANT_LINKS) since += this.clock.duration / Math.abs(rate);
      rate *= Infinity;
    }
    this.clock.run(since, rate);
  }

  /** Under reduced motion, an endless play shows its finite steps ended and holds the rest. */
  private get stilled(): boolean {
    return this.scheduler.reducedMotion && this.clock.duration === Infinity;
  }

  endTrip(arrived: boolean): void {
    this.trip?.resolve(arrived);
    this.trip = this.scrub = this.clock.stopAt = undefined;
    this.clock.drift = 0;
  }

  /** Holds the time and the weight where they are. */
  halt(): void {
    const { clock, scheduler } = this;
    clock.hold(scheduler.now);
    this.endTrip(false);
    if (!clock.fade) return;
    const allHaveMoved = this.tracks.every(({ family }) => family.movesWhileFading);
    clock.dropFade(scheduler.now, allHaveMoved);
  }

  show(): void {
    this.scheduler.writes.write(this.tracks);
    this.callbacks?.callOnUpdate();
  }

  jumpTo(time: number): void {
    this.clock.base = time;
    this.shown = true;
    this.callbacks?.jumpTo(time);
  }

  conclude(status: 'finished' | 'stopped'): void {
    if (this.status === 'finished') this.outcome = undefined;
    if (this.persists && status === 'stopped') this.scheduler.turnover++;
    this.status = status;
    this.waiting = this.skipping = false;
    this.startAt = undefined;
    this.outcome?.resolve(status === 'finished');
    if (status === 'finished' && this.speed > 0) warnOfHiddenGoals(this, this.scheduler);
    if (!this.over) return;
    this.callbacks?.markers?.release();
    this.onOver?.();
  }

  /** Tells the scheduler, the core and the write queue of a change. `written`: it looks as it did in the last write. */
  publish(written = false, takeBack = false): void {
    const { scheduler } = this;
    scheduler.file(this);
    const live = this.shown ? TrackState.Live : TrackState.Hidden;
    const state = takeBack ? TrackState.Cancelled : this.over ? TrackState.Frozen : live;
    for (const track of this.tracks) {
      if (track.ended) continue;
      this.send(track, state, this.clock);
      if (written) scheduler.writes.rest(track);
      else scheduler.writes.wake(track);
    }
  }

  private send(track: PlayTrack<Play>, state: TrackState, clock: Clock): void {
    if (state >= TrackState.Frozen) unclaim(track);
    track.set(state, clock, this.stilled);
  }
}
