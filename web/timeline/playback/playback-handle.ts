// A Playback is a thin handle on a play: it checks arguments, and holds no state.
import { finite } from '../../runtime/checks.js';
import type { Play } from './play.js';
import type { Playback, PlaybackState } from './playback.js';

export class PlaybackHandle implements Playback {
  /** It is behind a function, since state libraries wrap objects in proxies but leave functions alone. */
  private readonly play: () => Play;

  constructor(play: Play) {
    this.play = () => play;
  }

  get time(): number {
    return this.play().time;
  }

  get duration(): number {
    return this.play().clock.duration;
  }

  get state(): PlaybackState {
    return this.play().state;
  }

  get finished(): Promise<boolean> {
    return this.play().finished;
  }

  get speed(): number {
    return this.play().speed;
  }

  set speed(speed: number) {
    this.play().setSpeed(finite(speed, 'speed'));
  }

  get weight(): number {
    const { clock, scheduler } = this.play();
    return clock.weightAt(scheduler.now);
  }

  set weight(weight: number) {
    this.play().setWeight(finite(weight, 'weight', 0, 1));
  }

  pause(): this {
    this.play().pause();
    return this;
  }

  resume(): this {
    const play = this.play();
    play.resume(play.speed);
    return this;
  }

  reverse(): this {
    const play = revivable(this.play(), 'reverse');
    play.resume(play.speed ? -play.speed : 0);
    return this;
  }

  seek(ms: number): this {
    const play = this.play();
    const time = finite(typeof ms === 'number' ? play.clock.clamp(ms) : ms, 'seek: ms');
    revivable(play, 'seek').seek(time);
    return this;
  }

  finish(): this {
    if (this.duration === Infinity)
      throw new RangeError('finish: an endless play has no end; use stop or fadeOut');
    this.play().finish();
    return this;
  }

  stop(): void {
    const play = this.play();
    play.scheduler.end([play], false);
  }

  cancel(): void {
    const play = this.play();
    play.scheduler.end([play], true);
  }

  fadeOut(ms: number): this {
    this.play().fadeOut(finite(ms, 'fadeOut: ms', 0));
    return this;
  }
}

function revivable(play: Play, action: string): Play {
  if (play.state !== 'finished' || play.persists) return play;
  throw new TypeError(`${action}: this play has finished; play it with persist: true to keep it seekable`);
}
