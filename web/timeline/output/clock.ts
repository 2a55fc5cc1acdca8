/** A play's place in time. It is a line through the animator's time, not a sum of frames, so nothing drifts. */
export class Clock {
  /** The play's time is `base` at the animator's time `since`. It is -Infinity once it has run back to its start. */
  base = 0;
  since = 0;
  /** 0 while the play is held; infinite if it is to jump to its end. */
  rate = 0;
  /** The rate at which a scrub is moving `base`. */
  drift = 0;
  weight = 1;
  /** A time at which it is to halt on its way, instead of running to an end. */
  stopAt: number | undefined = undefined;
  /** Set while it is fading out, or is to as soon as it runs. */
  fade: Fade | undefined = undefined;

  /** Only a chase changes its duration, once, when it is launched. */
  constructor(public duration: number) {}

  /** The animator's time at which it reaches `stopAt`, or else its end, or 0 going backwards. */
  get endsAt(): number {
    const { base, rate, since } = this;
    if (!rate) return Infinity;
    // A play that has come home has an infinite base, and its rate may be infinite too.
    const left = rate < 0 ? (this.stopAt ?? 0) - Math.max(base, 0) : (this.stopAt ?? this.duration) - base;
    return since + Math.max(left / rate, 0);
  }

  /** The animator's time at which it ends, or has faded out. */
  get dueAt(): number {
    const { fade, endsAt } = this;
    return fade ? Math.min(endsAt, fade.start + fade.duration) : endsAt;
  }

  /** What it shows changes with time. */
  get running(): boolean {
    return this.rate !== 0 || (!!this.fade && this.fade.start < Infinity);
  }

  /** It lies outside the duration before a start that is still to come. */
  timeAt(now: number): number {
    if (now >= this.endsAt) return this.stopAt ?? (this.rate < 0 ? -Infinity : this.duration);
    return this.rate ? this.base + (now - this.since) * this.rate : this.base;
  }

  /** The nearest time within its duration. */
  clamp(time: number): number {
    return Math.min(Math.max(time, 0), this.duration);
  }

  /** The core eases a fade in the same way; see cpp/timing/track.hpp. */
  weightAt(now: number): number {
    const { fade, weight } = this;
    if (!fade || now < fade.start) return weight;
    const left = Math.max(1 - (now - fade.start) / fade.duration, 0);
    return weight * left * left * (3 - 2 * left);
  }

  /** Stops where it is at `now`. */
  hold(now: number): void {
    const time = this.timeAt(now);
    this.base = time < Infinity ? time : this.duration;
    this.rate = 0;
  }

  /** A copy that has stopped where this one is at `now`. */
  heldAt(now: number): Clock {
    const held = Object.assign(new Clock(this.duration), this);
    held.hold(now);
    return held;
  }

  /** Goes on from where it was held. */
  run(since: number, rate: number): void {
    if (this.fade) this.fade.start = Math.min(this.fade.start, since);
    if (rate > 0 && this.base === -Infinity) this.base = 0;
    this.since = since;
    this.rate = rate;
  }

  /** Ends a fade at the weight that it has reached. With `keepDrift`, the time that has passed in it counts. */
  dropFade(now: number, keepDrift: boolean): void {
    const { fade } = this;
    if (fade && fade.start < Infinity && keepDrift) this.base += (now - fade.start) * fade.drift;
    this.weight = this.weightAt(now);
    this.fade = undefined;
  }
}

export interface Fade {
  /** Infinite until the clock runs. */
  start: number;
  readonly duration: number;
  /** The rate at which the tracks of families that move while fading run on. */
  readonly drift: number;
}
