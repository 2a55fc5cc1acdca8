// The play of a chase. Its tracks reach their goals at once, and the core adds to them offsets that spring to nothing;
// see cpp/timing/chase. To launch it is to work those out, from what lies beneath, which also gives its duration.
import { isObject } from '../../runtime/checks.js';
import { type Address, allocated, heap, withBytes } from '../../runtime/memory.js';
import { chaseCore } from '../core.js';
import { LaunchField } from '../generated.js';
import type { Family, Operation } from '../motion/step.js';
import type { InstanceNumbers } from '../output/instance-numbers.js';
import type { Track } from '../output/output.js';
import type { ChaseSettings } from './chase-options.js';
import { takeOver } from './overwrite.js';
import { PlayCallbacks, hasCallbacks } from './play-callbacks.js';
import { NO_TRACKS, Play } from './play.js';
import { PlaybackHandle } from './playback-handle.js';
import type { PlayScheduler } from './scheduler.js';

/** What one track is heading for. */
export interface TrackGoals {
  readonly operations: readonly Operation[];
  readonly numbers: InstanceNumbers | undefined;
}

const NO_GOALS: readonly TrackGoals[] = [];
const NO_PLAN = { labels: undefined, repeating: undefined };

/** For each object, a few of the chases that have finished on it, the latest first. */
const finished = /* @__PURE__ */ new WeakMap<PlayScheduler, WeakMap<object, ChasePlay[]>>();
const MOST_REMEMBERED = 8;

export class ChasePlay extends Play {
  /** One for each track. */
  goals = NO_GOALS;
  /** The family whose track takes the `velocity` option. */
  thrown: Family | undefined = undefined;
  /** The instant at which it is to be launched, until it has been. */
  private pending: number | undefined = undefined;

  constructor(
    scheduler: PlayScheduler,
    readonly settings: ChaseSettings,
  ) {
    super(scheduler, 0, undefined, settings.given);
    this.playback = new PlaybackHandle(this);
    if (hasCallbacks(settings.given))
      this.callbacks = new PlayCallbacks(this, this.playback, settings.given, NO_PLAN);
  }

  override get chases(): boolean {
    return true;
  }

  /** Those remembered for its first object. */
  get finishedBefore(): readonly ChasePlay[] {
    return finished.get(this.scheduler)?.get(this.tracks[0]?.members[0]) ?? [];
  }

  /** Once its tracks are attached. If its targets are still where a finished `twin` left them, it returns that instead. */
  start(twin: ChasePlay | undefined): ChasePlay | undefined {
    const { scheduler, instant } = this;
    // Within a write, its targets cannot be read.
    if (instant > scheduler.now || scheduler.writes.busy) {
      this.pending = instant;
      this.enter(instant);
    } else if (this.launch(instant)) {
      if (twin && this.clock.duration === 0) {
        scheduler.end([this], true);
        return twin;
      }
      this.enterRunning(instant);
    }
    return undefined;
  }

  /** Instead of `start`: takes the one track of an earlier chase, and gives it its own goals. False if it cannot. */
  succeed(earlier: ChasePlay): boolean {
    const { scheduler, instant } = this;
    const { tracks } = earlier;
    const track = tracks[0];
    if (instant > scheduler.now || scheduler.writes.busy || earlier.clock.fade) return false;
    scheduler.writes.refresh(track);
    if (track.ended) return false;
    const duration = this.relaunch(track, instant);
    if (duration < 0) return false;
    earlier.tracks = NO_TRACKS;
    earlier.end(false);
    track.play = this;
    this.tracks = tracks;
    this.clock.duration = duration;
    this.enterRunning(instant);
    return true;
  }

  override begin(start: number): void {
    const { pending, scheduler } = this;
    if (pending === undefined) return super.begin(start);
    if (pending > scheduler.now) return;
    this.pending = undefined;
    try {
      if (this.launch(pending)) super.begin(start);
    } catch (error) {
      scheduler.fail(error);
    }
  }

  override conclude(status: 'finished' | 'stopped'): void {
    super.conclude(status);
    if (status !== 'finished') return;
    const member: unknown = this.tracks[0]?.members[0];
    if (!isObject(member)) return;
    const byMember = finished.get(this.scheduler) ?? new WeakMap<object, ChasePlay[]>();
    finished.set(this.scheduler, byMember);
    byMember.set(member, [this, ...this.finishedBefore].slice(0, MOST_REMEMBERED));
  }

  private get instant(): number {
    const { scheduler } = this;
    return this.settings.given.at ?? scheduler.completion?.instant ?? scheduler.now;
  }

  /** False if reading its targets has ended it. If memory runs out, it is cancelled and all else plays on. */
  private launch(instant: number): boolean {
    const { scheduler, tracks, clock } = this;
    // This takes in what others have written to the targets.
    scheduler.writes.write(tracks);
    if (this.over) return false;
    for (const track of tracks) {
      for (const output of track.outputs) {
        for (const stack of output.stacksOf(track)) {
          const { scratch } = heap();
          this.writeRequest(scratch, instant, track.family);
          const duration = chaseCore().launch(stack, track.handle, scratch);
          if (duration < 0) scheduler.end([this], true);
          allocated(duration >= 0);
          clock.duration = Math.max(clock.duration, duration);
        }
      }
    }
    takeOver(this);
    return !this.over;
  }

  /** Returns the new duration, which is negative if it has changed nothing. Its goals must be plain numbers. */
  private relaunch(track: Track, instant: number): number {
    const { operations } = this.goals[0];
    let words: number = LaunchField.Sizeof;
    for (const { params } of operations) words += params.length;
    return withBytes(8 * words, (address) => {
      this.writeRequest(address, instant, track.family);
      const { f64 } = heap();
      let at = (address >> 3) + LaunchField.Sizeof;
      for (const { params } of operations)
        for (let index = 0; index < params.length; index++) f64[at++] = params[index] as number;
      return chaseCore().relaunch(track.outputs[0].stacksOf(track)[0], track.handle, address);
    });
  }

  private writeRequest(address: Address, instant: number, family: Family): void {
    const { spring, velocity } = this.settings;
    const { f64 } = heap();
    const at = address >> 3;
    f64[at + LaunchField.SpringFrequency] = spring.frequency;
    f64[at + LaunchField.SpringDampingRatio] = spring.dampingRatio;
    f64[at + LaunchField.Now] = this.scheduler.now;
    f64[at + LaunchField.Instant] = instant;
    f64[at + LaunchField.Thrown] = velocity && family === this.thrown ? 1 : 0;
    for (let axis = 0; velocity && axis < 3; axis++)
      f64[at + LaunchField.Velocity + axis] = velocity[axis] / 1000;
  }

  /**
   * It runs from the call on, so that another before the next update finds its velocity. If it waits too, that update
   * sets its start again.
   */
  private enterRunning(instant: number): void {
    const { scheduler } = this;
    const { at } = this.settings.given;
    scheduler.plays.add(this);
    this.shown = true;
    if (scheduler.completion || (scheduler.rested && at === undefined)) this.wait(at);
    this.run(instant);
    this.publish();
  }
}
