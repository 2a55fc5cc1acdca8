// A Playback is a thin handle on a play: it checks arguments, and holds no state.
import { finite, options, outOfRange, wrongType } from '../../runtime/checks.js';
import { unknownLabel } from '../motion/layout.js';
import { describePlay } from '../output/output.js';
import { fadeOut, finish, pause, playTo, restart, resume, seek, setSpeed, setWeight } from './controls.js';
import type { Play } from './play.js';
import type { Playback, PlaybackState } from './playback.js';
import { scrubTo } from './scrub.js';
import { type ChaseSpring, SPRING_KEYS, readSpring, warnOfSpringInSeconds } from './spring-options.js';

export class PlaybackHandle implements Playback {
  /** It is behind a function, since state libraries wrap objects in proxies but leave functions alone. */
  readonly playState: () => Play;

  constructor(play: Play) {
    this.playState = () => play;
  }

  get name(): string | undefined {
    return this.playState().name;
  }

  get labels(): Record<string, number> {
    return Object.fromEntries(this.playState().labels?.times ?? []);
  }

  get label(): string | undefined {
    const play = this.playState();
    return play.labels?.at(play.time);
  }

  get progress(): number {
    const { time, duration, state } = this;
    if (duration) return time / duration;
    return state === 'finished' && this.speed >= 0 ? 1 : 0;
  }

  set progress(progress: number) {
    const play = this.playState();
    const share = Math.min(Math.max(finite(progress, 'progress'), 0), 1);
    if (this.duration === Infinity) throw new RangeError('progress: an endless play has none; use seek');
    seek(seekable(play, 'progress'), share * this.duration);
  }

  get time(): number {
    return this.playState().time;
  }

  get duration(): number {
    return this.playState().clock.duration;
  }

  get state(): PlaybackState {
    return this.playState().state;
  }

  get finished(): Promise<boolean> {
    return this.playState().finished;
  }

  get speed(): number {
    return this.playState().speed;
  }

  set speed(speed: number) {
    const play = this.playState();
    if (finite(speed, 'speed') < 0 && play.chases)
      throw outOfRange('the speed of a chase', 'at least 0', speed);
    setSpeed(play, speed);
  }

  get weight(): number {
    const { clock, scheduler } = this.playState();
    return clock.weightAt(scheduler.now);
  }

  set weight(weight: number) {
    setWeight(this.playState(), finite(weight, 'weight', 0, 1));
  }

  pause(): this {
    pause(this.playState());
    return this;
  }

  resume(): this {
    const play = this.playState();
    resume(play, play.speed);
    return this;
  }

  reverse(): this {
    const play = revivable(this.playState(), 'reverse');
    resume(play, play.speed ? -play.speed : 0);
    return this;
  }

  seek(place: number | string): this {
    const play = this.playState();
    const time = timeOf(play, place, 'seek');
    seek(seekable(play, 'seek'), time);
    return this;
  }

  playTo(place: number | string): Promise<boolean> {
    const play = this.playState();
    const time = timeOf(play, place, 'playTo');
    return playTo(seekable(play, 'playTo'), time);
  }

  scrub(progress: number, spring?: ChaseSpring): this {
    const play = this.playState();
    const share = Math.min(Math.max(finite(progress, 'scrub: progress'), 0), 1);
    const given = options(spring, 'scrub', SPRING_KEYS);
    const checked = readSpring(given, 'scrub');
    if (this.duration === Infinity) throw new RangeError('scrub: an endless play has no progress; use seek');
    if (!play.persists && !play.chases)
      throw new TypeError(
        'scrub: this play would end for good; play it with persist: true to keep it seekable',
      );
    scrubTo(seekable(play, 'scrub'), share * this.duration, checked);
    warnOfSpringInSeconds(play.scheduler, given);
    return this;
  }

  restart(): this {
    restart(seekable(this.playState(), 'restart'));
    return this;
  }

  finish(): this {
    if (this.duration === Infinity)
      throw new RangeError('finish: an endless play has no end; use stop or fadeOut');
    finish(this.playState());
    return this;
  }

  stop(): void {
    const play = this.playState();
    play.scheduler.end([play], false);
  }

  cancel(): void {
    const play = this.playState();
    play.scheduler.end([play], true);
  }

  fadeOut(ms: number): this {
    fadeOut(this.playState(), finite(ms, 'fadeOut: ms', 0));
    return this;
  }
}

/** Milliseconds within the play, for a label or a time. */
function timeOf(play: Play, place: unknown, action: string): number {
  if (typeof place === 'number') return finite(play.clock.clamp(place), `${action}: ms`);
  if (typeof place !== 'string') throw wrongType(`${action}: ms`, 'a number or the name of a label', place);
  const time = play.labels?.times.get(place);
  if (time === undefined) throw unknownLabel(action, place, play.labels?.times.keys() ?? [], 'in this play');
  return time;
}

function seekable(play: Play, action: string): Play {
  revivable(play, action);
  if (play.state === 'stopped') {
    const remedy =
      "pause it instead, or give persist: true and play the others with overwrite: 'auto', which spares it";
    play.scheduler.warn(
      'stopped',
      `${action} did nothing, since ${describePlay(play)} has been stopped; ${remedy}`,
    );
  }
  return play;
}

function revivable(play: Play, action: string): Play {
  if (play.chases)
    throw new TypeError(`${action}: a chase only runs forwards; call chase again with the goal to go to`);
  if (play.state !== 'finished' || play.persists) return play;
  throw new TypeError(`${action}: this play has finished; play it with persist: true to keep it seekable`);
}
