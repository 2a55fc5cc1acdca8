// What the tweens of Tween.js 25 and 23 have in common.
import { now } from './clock.js';
import { atLeastZero, runOf, wholeRuns } from './schedule.js';
import { Easing, type EasingFunction, easingCodes } from './easing.js';
import { InterpolationKind } from './generated.js';
import { Interpolation, type InterpolationFunction, interpolationCodes } from './interpolation.js';
import { Player } from './player.js';

// Tween.js's own type, which unlike Record<string, unknown> takes interfaces and classes.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type UnknownProps = Record<string, any>;

/** Declared as a method, so that a `Tween<Vector3>` is still a `Tween<UnknownProps>`. */
type LooseCallback<T> = { call(object: T): void }['call'];

/** What `chain` needs of a tween, so that Tween.js's own can be chained too. */
export interface Chainable {
  /** Called with the instant at which the tween before it completed. */
  start(time?: number, overrideStartingValues?: boolean): unknown;
  /** Called when the tween before it is stopped. */
  stop(): unknown;
}

export abstract class BaseTween<T extends UnknownProps> {
  /**
   * All its state. State libraries wrap or freeze the objects that they can reach, but leave functions alone.
   * @internal
   */
  readonly _player: () => Player;

  constructor(object: T) {
    const player = new Player(this, object);
    this._player = () => player;
  }

  /** The object being tweened. */
  get _object(): T {
    return this._player().object;
  }

  /** Points the tween at another object. */
  set _object(object: T) {
    this._player().changed();
    this._player().object = object;
  }

  /** The runs left after the current one. */
  get _repeat(): number {
    this._player().leaveSteady();
    return this._player().repeats - this._player().ended;
  }

  /** Changes the number of runs that are left. */
  set _repeat(runs: number) {
    this._player().rebase().repeats = wholeRuns(runs);
  }

  /**
   * Called as the tween starts or resumes, and as it stops or pauses.
   * @internal
   */
  _setActive?(active: boolean): void;

  /** A number that tells it from every other tween. */
  getId(): number {
    return this._player().id;
  }

  /** True from `start` until it is stopped or has completed, while paused too. */
  isPlaying(): boolean {
    return this._player().playing;
  }

  /** True between `pause` and `resume`. */
  isPaused(): boolean {
    return this._player().paused;
  }

  /** The length of one run, in milliseconds. */
  getDuration(): number {
    return this._player().duration;
  }

  /** The function given to `onComplete`. */
  getCompleteCallback(): LooseCallback<T> | undefined {
    return this._player().onComplete;
  }

  /**
   * Sets the goals, which are read at the next `start`: numbers, relative text such as `'+10'`, lists of values
   * to pass through, colours, or objects and arrays of these.
   */
  to(target: UnknownProps, duration = 1000): this {
    const player = this._player();
    if (player.playing)
      throw new Error('Can not call Tween.to() while Tween is already started or paused: call stop() first');
    player.newGoals = target;
    player.hasNewGoals = true;
    player.rebase().duration = atLeastZero(duration);
    return this;
  }

  /** The length of one run, in milliseconds. */
  duration(duration = 1000): this {
    this._player().rebase().duration = atLeastZero(duration);
    return this;
  }

  /** Whether the object given to `to` is read at every update, so that the goals may move. */
  dynamic(dynamic = false): this {
    this._player().dynamic = dynamic;
    return this;
  }

  /** Does nothing while the tween plays. A restarted tween goes back to its first start values. */
  start(time: number = now(), overrideStartingValues = false): this {
    if (this._player().playing) return this;
    this._player().start(time, overrideStartingValues);
    this._setActive?.(true);
    return this;
  }

  /** Starts from the object's present values, even if it has played before. */
  startFromCurrentValues(time?: number): this {
    return this.start(time, true);
  }

  /** Stops the tween where it is, and those chained to it. */
  stop(): this {
    const player = this._player();
    if (!player.chainStopped) {
      player.chainStopped = true;
      this.stopChainedTweens();
    }
    if (!player.playing) return this;
    this._setActive?.(false);
    player.changed();
    player.playing = player.paused = false;
    player.stops++;
    player.call(player.onStop);
    return this;
  }

  /** Completes the tween at its final values; an endless one, at the end of its current run. */
  end(): this {
    this._player().end();
    return this;
  }

  /** Holds it as of `time`. Does nothing unless it is playing. */
  pause(time: number = now()): this {
    const player = this._player();
    if (!player.playing || player.paused) return this;
    player.changed();
    player.paused = true;
    player.pausedAt = time;
    this._setActive?.(false);
    return this;
  }

  /** Plays on from where it was paused, as of `time`. */
  resume(time: number = now()): this {
    const player = this._player();
    if (!player.playing || !player.paused) return this;
    player.changed();
    player.paused = false;
    player.origin += time - player.pausedAt;
    this._setActive?.(true);
    return this;
  }

  /** Stops the tweens given to `chain`. */
  stopChainedTweens(): this {
    for (const tween of this._player().chained) tween.stop();
    return this;
  }

  /** The wait after `start`, and between runs too unless `repeatDelay` is set. */
  delay(amount = 0): this {
    this._player().setDelays(amount, this._player().repeatDelay);
    return this;
  }

  /** The number of runs after the current one. May be `Infinity`. */
  repeat(times = 0): this {
    this._player().rebase().repeats = this._player().initialRepeats = wholeRuns(times);
    return this;
  }

  /** The wait between runs, in milliseconds. */
  repeatDelay(amount?: number): this {
    this._player().setDelays(this._player().delay, amount);
    return this;
  }

  /** Whether every other run goes from the goals back to the start. */
  yoyo(yoyo = false): this {
    this._player().rebase().yoyo = Boolean(yoyo);
    return this;
  }

  /** The curve of each run: one of `Easing`, or any function from 0 to 1. */
  easing(easingFunction: EasingFunction = Easing.Linear.None): this {
    const player = this._player();
    player.changed();
    player.easing = easingFunction;
    player.easingCode = easingCodes.get(easingFunction);
    return this;
  }

  /** The way through lists of values. */
  interpolation(interpolationFunction: InterpolationFunction = Interpolation.Linear): this {
    const player = this._player();
    player.changed();
    player.interpolationCode = interpolationCodes.get(interpolationFunction) ?? InterpolationKind.Custom;
    player.readList =
      player.interpolationCode === InterpolationKind.Custom
        ? (list, share) =>
            interpolationFunction.call(
              this,
              player.isReversed(runOf(player.mark)) ? [...list].reverse() : list,
              share,
            )
        : undefined;
    return this;
  }

  /** The tweens to start at the instant this one completes. */
  chain(...tweens: Chainable[]): this {
    this._player().chained = tweens;
    return this;
  }

  /** Called before the first values are written, after the delay. */
  onStart(callback?: (object: T) => void): this {
    this._player().onStart = callback;
    return this;
  }

  /** Called as each run begins. */
  onEveryStart(callback?: (object: T) => void): this {
    this._player().onEveryStart = callback;
    this._player().leaveSteady();
    return this;
  }

  /** Called after the values are written. `elapsed` is the share of the run that has passed, before easing. */
  onUpdate(callback?: (object: T, elapsed: number) => void): this {
    this._player().onUpdate = callback || undefined;
    this._player().leaveSteady();
    return this;
  }

  /** Called once in an update in which any run but the last has ended. */
  onRepeat(callback?: (object: T) => void): this {
    this._player().onRepeat = callback;
    this._player().leaveSteady();
    return this;
  }

  /** Called when the last run has ended. */
  onComplete(callback?: (object: T) => void): this {
    this._player().onComplete = callback;
    return this;
  }

  /** Called when it is stopped while playing. */
  onStop(callback?: (object: T) => void): this {
    this._player().onStop = callback;
    return this;
  }
}
