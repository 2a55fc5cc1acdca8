import { finite } from '../../runtime/checks.js';

/** Turns the times given to `update` and `advance` into the animator's own. It is a line, so it does not drift. */
export class AnimatorClock {
  speed = 1;
  /** The latest time given to `update`, plus what `advance` has added since. */
  private latest = -Infinity;
  /** The line passes through this point. */
  private outerBase = 0;
  private ownBase = 0;

  /** `now` is the animator's time. */
  setSpeed(speed: number, now: number): void {
    this.speed = speed;
    if (this.latest > -Infinity) this.outerBase = this.latest;
    this.ownBase = now;
  }

  /** The outer time for `update(time)`: going backwards counts as none passing. */
  at(time: number): number {
    return Math.max(time, this.latest);
  }

  /** How long after the latest outer time `time` is; infinite before the first update. */
  gapTo(time: number): number {
    return time - this.latest;
  }

  /** The outer time for `advance(ms)`. */
  after(ms: number): number {
    return (this.latest > -Infinity ? this.latest : 0) + Math.max(ms, 0);
  }

  /** Moves on to an outer time, and returns the animator's. */
  moveTo(outer: number): number {
    const own = finite(this.ownBase + (outer - this.outerBase) * this.speed, 'the animator’s time');
    this.latest = outer;
    return own;
  }
}
