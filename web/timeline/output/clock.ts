// A play's place in time, as a line through the animator's. Its twin is in cpp/timing/track.hpp.
import { withDoubles } from '../../runtime/memory.js';
import { timingCore } from '../core.js';
import type { Track } from './track.js';

export class Clock {
  /** The play's time is `base` at the animator's time `since`; -Infinity once it has run back to its start. */
  base = 0;
  since = 0;
  /** 0 while the play is held; infinite if it is to jump to its end. */
  rate = 0;
  weight = 1;
  /** Infinite until a fade has begun. */
  fadeStart = Infinity;
  /** 0 unless it is to fade out. */
  fadeDuration = 0;
  /** The rate at which tracks that keep moving run on during a fade. */
  drift = 0;

  constructor(readonly duration: number) {}

  /** The animator's time at which it reaches its end, or 0 going backwards. */
  get endsAt(): number {
    const { base, rate, since } = this;
    // A play that has come home has an infinite base, and its rate may be infinite too.
    return rate
      ? since + Math.max((rate < 0 ? -Math.max(base, 0) : this.duration - base) / rate, 0)
      : Infinity;
  }

  /** The animator's time at which it ends, or has faded out. */
  get dueAt(): number {
    return Math.min(this.endsAt, this.fadeStart + this.fadeDuration);
  }

  /** It lies outside the duration before a start that is still to come. */
  timeAt(now: number): number {
    if (now >= this.endsAt) return this.rate < 0 ? -Infinity : this.duration;
    return this.rate ? this.base + (now - this.since) * this.rate : this.base;
  }

  /** The nearest time within its duration. */
  clamp(time: number): number {
    return Math.min(Math.max(time, 0), this.duration);
  }

  weightAt(now: number): number {
    if (now < this.fadeStart) return this.weight;
    const left = Math.max(1 - (now - this.fadeStart) / this.fadeDuration, 0);
    return this.weight * left * left * (3 - 2 * left);
  }

  /** Stops where it is at `now`. */
  hold(now: number): void {
    const time = this.timeAt(now);
    this.base = time < Infinity ? time : this.duration;
    this.rate = 0;
  }

  /** Goes on from where it was held. */
  run(since: number, rate: number): void {
    if (this.fadeDuration) this.fadeStart = Math.min(this.fadeStart, since);
    if (rate > 0 && this.base === -Infinity) this.base = 0;
    this.since = since;
    this.rate = rate;
  }

  /** Keeps the weight that a fade has reached, and the time too if all of `tracks` have drifted. */
  dropFade(now: number, tracks: readonly Track[]): void {
    if (this.fadeStart < Infinity && tracks.every(drifts)) this.base += (now - this.fadeStart) * this.drift;
    this.weight = this.weightAt(now);
    this.fadeStart = Infinity;
    this.fadeDuration = 0;
  }

  send(track: Track, skipFinite: boolean): void {
    const { fadeStart } = this;
    const drift = fadeStart < Infinity && drifts(track) && this.drift;
    // prettier-ignore
    const words = [
      drift ? fadeStart : this.since, this.base, drift || this.rate, this.endsAt,
      this.duration, this.weight, fadeStart, this.fadeDuration,
    ];
    withDoubles(words, (address) => timingCore().setTrack(track.handle, address, track.state, skipFinite));
  }
}

function drifts(track: Track): boolean | undefined {
  return track.part.family.movesWhileFading;
}
