import { callable, finite, isObject, oneOf, options, wrongType } from '../../runtime/checks.js';
import { hasMembers, tracksOn } from '../output/drivers.js';
import { endAll } from './ending.js';
import { Motion, checkedMotion } from '../motion/motion.js';
import type { PlayOptions, Playback } from './playback.js';
import { Scheduler } from './scheduler.js';
import { startPlay } from './start.js';

export interface AnimatorOptions {
  /** Called when an idle animator has something to show again, so that a sleeping render loop can resume. */
  onWake?: () => void;
  /** Finite steps jump to their end, and endless ones hold still. `'user'` follows the media query. */
  reducedMotion?: boolean | 'user';
}

/** Plays motions on targets, by a clock that you move with `update` or `advance`. */
export class Animator {
  /** @internal */
  private readonly scheduler: Scheduler;
  private readonly preference?: { readonly matches: boolean };
  /** The latest time given to `update`, plus what `advance` has added since. */
  private outerTime = -Infinity;
  /** The clock is a line through these two, so that it does not drift. */
  private outerBase = 0;
  private clockBase = 0;
  private rate = 1;

  constructor(settings?: AnimatorOptions) {
    const { onWake, reducedMotion = false } = options(settings, 'Animator', ['onWake', 'reducedMotion']);
    this.scheduler = new Scheduler(onWake === undefined ? onWake : callable(onWake, 'Animator: onWake'));
    if (oneOf(reducedMotion, 'Animator: reducedMotion', [false, true, 'user']) === 'user') {
      this.preference = globalThis.matchMedia?.('(prefers-reduced-motion: reduce)');
    }
    this.scheduler.reducedMotion = reducedMotion === true || !!this.preference?.matches;
  }

  /** The animator's clock, which reads as `update`'s time until `speed` is changed. */
  get time(): number {
    return this.scheduler.now;
  }

  /** A factor, 0 or more, on the time of every play. */
  get speed(): number {
    return this.rate;
  }

  set speed(speed: number) {
    this.rate = finite(speed, 'speed', 0);
    if (this.outerTime > -Infinity) this.outerBase = this.outerTime;
    this.clockBase = this.scheduler.now;
  }

  /** True when an update would write nothing, so that the render loop may sleep. */
  get idle(): boolean {
    return this.scheduler.idle;
  }

  /** Plays `motion` on `target`, from the next update. */
  play(target: object, motion: Motion, options?: PlayOptions): Playback;
  /** Plays a motion whose every step is under an `on`. */
  play(motion: Motion, options?: PlayOptions): Playback;
  play(first: object, second?: Motion | PlayOptions, third?: PlayOptions): Playback {
    if (first instanceof Motion) return startPlay(this.scheduler, undefined, first, second as PlayOptions);
    if (!isObject(first)) throw wrongType('play: target', 'an object or an array', first);
    return startPlay(this.scheduler, first, checkedMotion(second, 'play: motion'), third);
  }

  /**
   * Shows everything as of `time`, in milliseconds; going backwards counts as none passing. Returns whether
   * anything was written since the last call.
   */
  update(time: number = performance.now()): boolean {
    const now = this.clockAt(Math.max(finite(time, 'update: time'), this.outerTime));
    return this.scheduler.update(now, now);
  }

  /** Starts the pending plays, and then lets `ms` pass. Returns as `update` does. */
  advance(ms: number): boolean {
    const from = this.outerTime > -Infinity ? this.outerTime : 0;
    return this.scheduler.update(
      this.clockAt(from + Math.max(finite(ms, 'advance: ms'), 0)),
      this.scheduler.now,
    );
  }

  /** Stops the plays on `target`, or all plays, keeping the state shown. */
  stop(target?: object | null): void {
    this.end(target, false);
  }

  /** Cancels the plays on `target`, or all plays, taking their effects back. */
  cancel(target?: object | null): void {
    this.end(target, true);
  }

  private end(target: object | null | undefined, takeBack: boolean): void {
    const { scheduler } = this;
    const members = hasMembers(target) ? target : [target as object];
    const plays =
      target === undefined ? scheduler.plays : new Set(tracksOn(members, scheduler).map(({ play }) => play));
    scheduler.nominalTargets.forEach((nominal, play) => nominal === target && plays.add(play));
    endAll(scheduler, plays, takeBack);
  }

  private clockAt(outerTime: number): number {
    const { scheduler, preference } = this;
    if (scheduler.depth)
      throw new TypeError('update and advance cannot be called from a callback of the same Animator');
    const now = finite(this.clockBase + (outerTime - this.outerBase) * this.rate, 'the animator’s time');
    this.outerTime = outerTime;
    if (preference && preference.matches !== scheduler.reducedMotion)
      scheduler.setReducedMotion(preference.matches);
    return now;
  }
}
