import { callable, finite, isObject, oneOf, options, wrongType } from '../../runtime/checks.js';
import { hasMembers, innerTarget } from '../instances/members.js';
import { type Motion, isMotion, nodeOf } from '../motion/motion.js';
import { tracksOn } from '../output/drivers.js';
import type { Outside, TrackOwner } from '../output/output.js';
import { AnimatorClock } from './animator-clock.js';
import { playsBeside } from './bystanders.js';
import { startChase } from './chase.js';
import type { ChaseOptions } from './chase-options.js';
import type { Play } from './play.js';
import type { PlayOptions, Playback } from './playback.js';
import { PlayScheduler } from './scheduler.js';
import { checkOutside, startPlay } from './start.js';

/** The options of `new Animator`. */
export interface AnimatorOptions {
  /** Called when an idle animator has something to show again, so that a sleeping render loop can resume. */
  onWake?: () => void;
  /** Finite steps jump to their end, and endless ones hold still. `'user'` follows the media query. */
  reducedMotion?: boolean | 'user';
  /** What other code's writes mean where no play says; `'add'` by default. */
  outside?: Outside;
  /** Told once of each thing that is allowed but probably not meant, with the remedy. Try `console.warn`. */
  onWarning?: (message: string) => void;
}

const ANIMATOR_KEYS = ['onWake', 'onWarning', 'outside', 'reducedMotion'];

interface AnimatorState {
  readonly scheduler: PlayScheduler;
  readonly clock: AnimatorClock;
  /** The media query for reduced motion, if the animator follows it. */
  readonly preference: { readonly matches: boolean } | undefined;
}

/** Plays motions on targets, by a clock that you move with `update` or `advance`. */
export class Animator {
  /** Keeps the type distinct from other objects. */
  declare private readonly brand: never;
  /** @internal It is behind a function, since state libraries wrap objects in proxies but leave functions alone. */
  readonly animatorState: () => AnimatorState;

  /** Makes an animator with nothing playing. One is enough for a whole scene. */
  constructor(settings?: AnimatorOptions) {
    const {
      onWake,
      onWarning,
      outside = 'add',
      reducedMotion = false,
    } = options(settings, 'Animator', ANIMATOR_KEYS);
    if (onWake !== undefined) callable(onWake, 'Animator: onWake');
    if (onWarning !== undefined) callable(onWarning, 'Animator: onWarning');
    const scheduler = new PlayScheduler(onWake, onWarning, checkOutside(outside, 'Animator: outside'));
    const followsUser = oneOf(reducedMotion, 'Animator: reducedMotion', [false, true, 'user']) === 'user';
    const preference = followsUser ? globalThis.matchMedia?.('(prefers-reduced-motion: reduce)') : undefined;
    scheduler.reducedMotion = reducedMotion === true || !!preference?.matches;
    const state = { scheduler, clock: new AnimatorClock(), preference };
    this.animatorState = () => state;
  }

  /** The animator's clock, which reads as `update`'s time until `speed` is changed. */
  get time(): number {
    return this.animatorState().scheduler.now;
  }

  /** A factor, 0 or more, on the time of every play. */
  get speed(): number {
    return this.animatorState().clock.speed;
  }

  /** Changes the pace from now on, without a jump. */
  set speed(speed: number) {
    const { clock, scheduler } = this.animatorState();
    clock.setSpeed(finite(speed, 'speed', 0), scheduler.now);
  }

  /** True when an update would write nothing, so that the render loop may sleep. */
  get idle(): boolean {
    return this.animatorState().scheduler.idle;
  }

  /** Plays `motion` on `target`, from the next update. */
  play<Target extends object>(target: Target, motion: Motion<Target>, options?: PlayOptions): Playback;
  /** Plays a motion whose every step is under an `on`. */
  play(motion: Motion, options?: PlayOptions): Playback;
  play(first: object, second?: Motion | PlayOptions, third?: PlayOptions): Playback {
    const { scheduler } = this.animatorState();
    if (isMotion(first))
      return startPlay(scheduler, undefined, nodeOf(first, 'play: motion'), second as PlayOptions);
    if (!isObject(first)) throw wrongType('play: target', 'an object or an array', first);
    return startPlay(scheduler, innerTarget(first), nodeOf(second, 'play: motion'), third);
  }

  /**
   * Has `target` spring to `goals`, keeping the position and the velocity that it has. Call it again whenever the goal
   * moves. `goals` is a goal step such as `moveTo`, or a `parallel` of them, without timing.
   */
  chase<Target extends object>(target: Target, goals: Motion<Target>, options?: ChaseOptions): Playback {
    if (!isObject(target) || isMotion(target))
      throw wrongType('chase: target', 'an object or an array', target);
    return startChase(
      this.animatorState().scheduler,
      innerTarget(target),
      nodeOf(goals, 'chase: goals'),
      options,
    );
  }

  /**
   * Shows everything as of `time`, in milliseconds; going backwards counts as none passing. Returns whether
   * anything was written since the last call.
   */
  update(time: number = performance.now()): boolean {
    const state = this.animatorState();
    const gap = state.clock.gapTo(finite(time, 'update: time'));
    const now = moveClock(state, state.clock.at(time));
    return state.scheduler.update(now, now, gap);
  }

  /** Starts the pending plays, and then lets `ms` pass. Returns as `update` does. */
  advance(ms: number): boolean {
    const state = this.animatorState();
    const now = moveClock(state, state.clock.after(finite(ms, 'advance: ms')));
    return state.scheduler.update(now, state.scheduler.now, ms);
  }

  /** The plays that have not ended for good, in the order played: those on `target`, or all. */
  plays(target?: object | null): Playback[] {
    const plays = [...playsOn(target, this.animatorState().scheduler)] as Play[];
    return plays.sort((a, b) => a.serial - b.serial).map((play) => play.playback);
  }

  /** Stops the plays on `target`, or all plays, keeping the state shown. */
  stop(target?: object | null): void {
    const { scheduler } = this.animatorState();
    scheduler.end(playsOn(target, scheduler), false);
  }

  /** Cancels the plays on `target`, or all plays, taking their effects back. */
  cancel(target?: object | null): void {
    const { scheduler } = this.animatorState();
    scheduler.end(playsOn(target, scheduler), true);
  }
}

/** Readies the animator for an update at an outer time, and returns its own. */
function moveClock({ scheduler, clock, preference }: AnimatorState, outerTime: number): number {
  if (scheduler.busy)
    throw new TypeError('update and advance cannot be called from a callback of the same Animator');
  const now = clock.moveTo(outerTime);
  if (preference && preference.matches !== scheduler.reducedMotion)
    scheduler.setReducedMotion(preference.matches);
  return now;
}

/** The plays that have not ended for good: those that drive `given` or were played on it, or else all. */
function playsOn(given: object | null | undefined, scheduler: PlayScheduler): Iterable<TrackOwner> {
  if (given === undefined) return scheduler.plays;
  if (!isObject(given)) return [];
  const target = innerTarget(given);
  const plays = new Set<TrackOwner>();
  for (const { play } of tracksOn(hasMembers(target) ? target : [target], scheduler)) plays.add(play);
  for (const play of playsBeside(target, scheduler)) plays.add(play);
  return plays;
}
