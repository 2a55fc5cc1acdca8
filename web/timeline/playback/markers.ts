// Finds the markers that playback has crossed, and queues their callbacks. A callback that pauses, turns or seeks its
// play interrupts the passage there, as if the update had ended on that marker.
import type { Handle } from '../../runtime/handles.js';
import { allocated, heap } from '../../runtime/memory.js';
import type { MarkerOperation } from '../compile/plan.js';
import type { Program } from '../compile/program.js';
import { timingCore } from '../core.js';
import { CrossingField } from '../generated.js';
import { openTrack } from '../output/track.js';
import type { PlaybackState } from './playback.js';
import type { PlayScheduler, ScheduledPlay } from './scheduler.js';

// As variables, these would have the engine box the times that they are mixed with.
const enum Time {
  /** Later than the finite steps of any endless play. */
  AfterFiniteSteps = 1e15,
  /** Times that differ by less than this are one. */
  Slack = 1e-6,
}

/** A play, as its markers know it. */
export interface MarkedPlay extends ScheduledPlay {
  readonly scheduler: PlayScheduler;
  readonly state: PlaybackState;
  /** Its speed, with the sign of the way that it is going. */
  readonly velocity: number;
  /** It is endless, reduced motion has skipped its finite steps, and that has yet to be reported. */
  skipping: boolean;
  /** Goes back to the marker whose callback has just held or turned it. */
  rewind(time: number): void;
}

/** A marker that a passage has crossed `count` times, first at about the play's `time`. */
interface Crossed {
  readonly index: number;
  readonly count: number;
  readonly time: number;
}

/** The stretch of the play's time that one update went through. */
interface Passage {
  readonly from: number;
  readonly to: number;
  /** The markers that it has fired, or is to leave out. */
  readonly done: Set<number>;
}

export class Markers {
  private readonly track: Handle<'Track'>;
  private readonly operations: readonly MarkerOperation[];
  /** The play's time up to which markers have been fired; infinite outside its ends. */
  private passed: number;
  /** Nothing more is to be fired in this update. */
  private interrupted = false;
  /** The rest of an interrupted passage: the markers that lie on the one that interrupted, but came after it. */
  private held: Passage | undefined = undefined;

  constructor(
    private readonly play: MarkedPlay,
    program: Program<MarkerOperation>,
  ) {
    this.passed = play.velocity < 0 ? Infinity : -Infinity;
    this.operations = program.operations;
    this.track = openTrack(play.scheduler, program);
    const prepared = timingCore().prepareTrackCrossings(this.track);
    if (!prepared) this.release();
    allocated(prepared);
  }

  /** Queues those between the time passed and the play's own. */
  find(): void {
    const { clock, scheduler, skipping } = this.play;
    const time = skipping ? Time.AfterFiniteSteps : clock.timeAt(scheduler.now);
    // Once motion is no longer reduced, the steps that were skipped play after all.
    const from = this.passed === Time.AfterFiniteSteps && !skipping ? clock.base : this.passed;
    const to = time >= clock.duration && clock.rate > 0 ? Infinity : time;
    // It then stands on its end, so that turning round there does not cross a marker twice.
    this.passed = Math.max(time, 0);
    this.interrupted = false;
    const { held } = this;
    this.held = undefined;
    if (held && this.headsAlong(held)) this.queue(held, this.crossings(held.from, held.to));
    const crossed = this.crossings(from, to);
    if (!crossed) return;
    const finite = skipping ? crossed.filter(({ index }) => !this.operations[index].endless) : crossed;
    this.queue({ from, to, done: new Set() }, finite);
  }

  /** At either end, playing on from there fires the markers that lie on it. */
  jumpTo(time: number): void {
    this.passed = time <= 0 ? -Infinity : time >= this.play.clock.duration ? Infinity : time;
    this.held = undefined;
  }

  release(): void {
    this.play.scheduler.handles.release(this.track);
  }

  /** The markers crossed, in the order of their first crossing; or none. */
  private crossings(from: number, to: number): Crossed[] | undefined {
    const length = timingCore().findTrackCrossings(this.track, from, to);
    if (!length) return undefined;
    let at = timingCore().trackCrossings(this.track) >> 3;
    const { f64 } = heap();
    const crossed: Crossed[] = [];
    for (; crossed.length < length; at += CrossingField.Sizeof)
      crossed.push({
        index: f64[at + CrossingField.Marker],
        count: f64[at + CrossingField.Count],
        time: f64[at + CrossingField.Time],
      });
    return crossed;
  }

  private headsAlong({ from, to }: Passage): boolean {
    const { state, velocity } = this.play;
    return state === 'playing' && (to > from ? velocity > 0 : velocity < 0);
  }

  private queue(passage: Passage, crossed: readonly Crossed[] = []): void {
    const { clock, scheduler } = this.play;
    for (const marker of crossed) {
      if (passage.done.has(marker.index)) continue;
      const instant = clock.since + (marker.time - clock.base) / (clock.rate || Infinity);
      scheduler.defer(Math.min(instant, scheduler.now, clock.endsAt), () =>
        this.fire(marker, instant, passage),
      );
    }
  }

  private fire(crossed: Crossed, instant: number, passage: Passage): void {
    const { play, passed } = this;
    if (this.interrupted || play.state === 'stopped') return;
    const { scheduler } = play;
    const { adoptions, now } = scheduler;
    const headedAlong = this.headsAlong(passage);
    passage.done.add(crossed.index);
    const { marker } = this.operations[crossed.index];
    scheduler.guard(marker.fire, { count: crossed.count, instant, now, play });
    const sought = this.passed !== passed;
    this.interrupted = sought || (headedAlong && !this.headsAlong(passage));
    if (sought || !this.interrupted || play.over) return;
    const arrival = (this.passed = this.arrivalAt(crossed, passage));
    this.held = { ...passage, to: arrival };
    scheduler.writes.write(play.tracks);
    // Going back would shift whatever the callback has written to the target.
    if (scheduler.adoptions !== adoptions) return;
    const justPast = arrival + (passage.to > passage.from ? Time.Slack : -Time.Slack);
    play.rewind(Math.abs(crossed.time - arrival) < Time.Slack ? crossed.time : justPast);
  }

  /** The time by which a passage has made all its crossings of a marker. It takes a search, since groups may be eased. */
  private arrivalAt({ index, count }: Crossed, { from, to }: Passage): number {
    const { clock } = this.play;
    let before = from;
    let after = to;
    for (let halvings = 0; halvings < 100; halvings++) {
      const middle = (clock.clamp(before) + clock.clamp(after)) / 2;
      const sofar = this.crossings(from, middle)?.find((marker) => marker.index === index)?.count ?? 0;
      if (sofar >= count) after = middle;
      else before = middle;
    }
    return after;
  }
}
