// A scrub has the time of a paused play spring to a goal.
import { type Address, heap } from '../../runtime/memory.js';
import { chaseCore } from '../core.js';
import { LoneSpringField as Field } from '../generated.js';
import { follow } from './controls.js';
import type { Play } from './play.js';
import type { Steering } from './scheduler.js';
import { type Spring, sameSpring } from './spring-options.js';

class Scrub implements Steering {
  /** From the goal, and in a millisecond, as of the last update. A bounce may take it beyond the play's ends. */
  offset: number;
  velocity: number;
  /** The animator's time at which it starts. If the animator is idle, the next update decides. */
  private since: number | undefined;
  private readonly end: number;

  constructor(
    private readonly play: Play,
    readonly goal: number,
    readonly spring: Spring,
    private readonly startOffset: number,
    private readonly startVelocity: number,
  ) {
    const { scheduler } = play;
    this.offset = startOffset;
    this.velocity = startVelocity;
    this.since = scheduler.rested ? undefined : (scheduler.completion?.instant ?? scheduler.now);
    const address = this.describe();
    chaseCore().settleLoneSpring(address);
    this.end = heap().f64[(address >> 3) + Field.End];
  }

  /** Moves the play to where it is in this update. */
  step(): void {
    const { play } = this;
    const { scheduler } = play;
    const elapsed = Math.max(scheduler.now - (this.since ??= scheduler.frameStart), 0);
    const time = scheduler.reducedMotion ? this.end : Math.min(elapsed, this.end);
    const address = this.describe();
    const { f64 } = heap();
    const at = address >> 3;
    f64[at + Field.End] = this.end;
    f64[at + Field.Time] = time;
    chaseCore().moveLoneSpring(address);
    this.offset = f64[at + Field.ReachedOffset];
    this.velocity = f64[at + Field.ReachedVelocity];
    const wanted = this.goal + this.offset;
    const shown = play.clock.clamp(wanted);
    play.steer(shown, shown === wanted ? this.velocity : 0);
    if (time === this.end) this.scheduleArrival();
  }

  /** It comes after this update's onUpdate, which may yet give the play another goal. */
  private scheduleArrival(): void {
    const { play } = this;
    play.scheduler.defer(play.scheduler.now, () => {
      if (play.scrub === this) play.arrive();
    });
  }

  private describe(): Address {
    const { f64, scratch } = heap();
    const at = scratch >> 3;
    f64[at + Field.SpringFrequency] = this.spring.frequency;
    f64[at + Field.SpringDampingRatio] = this.spring.dampingRatio;
    f64[at + Field.StartOffset] = this.startOffset;
    f64[at + Field.StartVelocity] = this.startVelocity;
    return scratch;
  }
}

/** Has the play's time spring to `goal`, from the time and the velocity that it has. */
export function scrubTo(play: Play, goal: number, spring: Spring): void {
  const { scrub, time, clock } = play;
  if (scrub instanceof Scrub) {
    const same = scrub.goal === goal && sameSpring(scrub.spring, spring);
    const offset = scrub.goal + scrub.offset - goal;
    follow(play, same ? scrub : new Scrub(play, goal, spring, offset, scrub.velocity), clock.drift);
  } else {
    const rate = time > 0 && time < clock.duration && Number.isFinite(clock.rate) ? clock.rate : 0;
    follow(play, new Scrub(play, goal, spring, time - goal, rate), rate);
  }
}
