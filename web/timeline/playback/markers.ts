// Finds the markers that playback has crossed, and puts their callbacks on the callback queue. A callback that pauses,
// turns or seeks its play interrupts the passage there, as if the update had ended on that marker.
import type { Handle } from '../../runtime/handles.js';
import { heap } from '../../runtime/memory.js';
import type { Play } from './play.js';
import type { Program } from '../compile/program.js';
import type { Marker, Step } from '../motion/step.js';
import { openTrack } from '../output/track.js';
import { timingCore } from '../core.js';

// As variables, these would have the engine box the times that they are mixed with.
const enum Time {
  /** Later than the finite steps of any endless play. */
  AfterFiniteSteps = 1e15,
  /** Times that differ by less than this are one. */
  Slack = 1e-6,
}

/** A marker as cpp/timing/crossings.hpp counts it. */
export interface MarkerStep extends Step {
  readonly fire: Marker['fire'];
  /** It lies inside an endless repeat. */
  readonly endless: boolean;
}

export class Markers {
  private readonly track: Handle;
  /** The play's time up to which markers have been fired; infinite outside its ends. */
  private passed: number;
  /** Nothing more is to be fired in this update. */
  private interrupted = false;
  /** Fires the markers that lie on the one that interrupted, but came after it. */
  private fireHeld?: () => void;

  constructor(
    private readonly play: Play,
    private readonly program: Program<MarkerStep>,
  ) {
    this.passed = play.speed < 0 ? Infinity : -Infinity;
    this.track = openTrack(play.scheduler, program);
  }

  /** Fires those between the time passed and the play's own. */
  find(): void {
    const { clock, scheduler, skipping } = this.play;
    const time = skipping ? Time.AfterFiniteSteps : clock.timeAt(scheduler.now);
    // Once motion is no longer reduced, the steps that were skipped play after all.
    const from = this.passed === Time.AfterFiniteSteps && !skipping ? clock.base : this.passed;
    const to = time >= clock.duration && clock.rate > 0 ? Infinity : time;
    // It then stands on its end, so that turning round there does not cross a marker twice.
    this.passed = Math.max(time, 0);
    this.interrupted = false;
    this.fireHeld?.();
    this.fireHeld = undefined;
    if (timingCore().trackCrossings(this.track, from, to))
      this.schedule(
        from,
        to,
        this.program.steps.map(({ endless }) => endless && skipping),
      );
  }

  /** At either end, playing on from there fires the markers that lie on it. */
  jumpTo(time: number): void {
    this.passed = time <= 0 ? -Infinity : time >= this.play.duration ? Infinity : time;
    this.fireHeld = undefined;
  }

  release(): void {
    this.play.scheduler.handles.release(this.track);
  }

  /** Each marker's count, its time at about the first crossing, and a rank for equal times; or none crossed. */
  private crossings(from: number, to: number): Float64Array {
    const first = timingCore().trackCrossings(this.track, from, to) >> 3;
    return heap().f64.subarray(first, first && first + 3 * this.program.steps.length);
  }

  /** `done` has, by index, the markers that this passage has fired or is to leave out. */
  private schedule(from: number, to: number, done: boolean[]): void {
    const { play } = this;
    const markers = this.program.steps;
    const { clock, scheduler } = play;
    const way = to > from ? 1 : -1;
    const headsOn = () => play.state === 'playing' && play.speed * way > 0;
    const found = this.crossings(from, to);
    const crossed = [...markers.keys()].filter((index) => found[3 * index] && !done[index]);
    for (const index of crossed.sort((a, b) => found[3 * a + 2] - found[3 * b + 2])) {
      const count = found[3 * index];
      const time = found[3 * index + 1];
      const instant = clock.since + (time - clock.base) / (clock.rate || Infinity);
      scheduler.callbacks.add(Math.min(instant, scheduler.now, clock.endsAt), () => {
        if (this.interrupted || play.state === 'stopped') return;
        const { passed } = this;
        const { adoptions } = scheduler;
        const headedOn = headsOn();
        done[index] = true;
        scheduler.guard((times) => markers[index].fire(times, play, instant), count);
        const sought = this.passed !== passed;
        this.interrupted = sought || (headedOn && !headsOn());
        if (sought || !this.interrupted || play.over) return;
        const arrival = (this.passed = this.arrivalAt(index, count, from, to));
        this.fireHeld = () => headsOn() && this.schedule(from, arrival, done);
        // Going back would shift whatever the callback has written to the target.
        scheduler.writes.write(play.tracks);
        if (scheduler.adoptions === adoptions)
          play.rewind(Math.abs(time - arrival) < Time.Slack ? time : arrival + way * Time.Slack);
      });
    }
  }

  /** The time at which a passage has crossed a marker `count` times. It takes a search, since groups may be eased. */
  private arrivalAt(index: number, count: number, from: number, to: number): number {
    const { clock } = this.play;
    let before = from;
    for (let halvings = 0; halvings < 100; halvings++) {
      const middle = (clock.clamp(before) + clock.clamp(to)) / 2;
      if (this.crossings(from, middle)[3 * index] >= count) to = middle;
      else before = middle;
    }
    return to;
  }
}
