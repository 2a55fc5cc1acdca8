// Calls a play's callbacks.
import type { Plan } from '../compile/plan.js';
import { runAt, timeAround } from '../compile/span-time.js';
import type { MarkedPlay, Markers } from './markers.js';
import type { PlayOptions, Playback } from './playback.js';
import type { Reporting } from './scheduler.js';

export function hasCallbacks({ onStart, onUpdate, onComplete, onLabel, onRepeat }: PlayOptions): boolean {
  return !!(onStart || onUpdate || onComplete || onLabel || onRepeat);
}

export class PlayCallbacks implements Reporting {
  markers: Markers | undefined = undefined;
  /** onStart has been called. */
  started = false;
  private readonly labels: Plan['labels'];
  private readonly repeating: Plan['repeating'];
  /** What onLabel and onRepeat were last told of: the label, and the sum of the runs that the repeating spans were in. */
  private label: string | undefined = undefined;
  private runs: number;
  private inOnUpdate = false;
  /** This update has yet to be reported. */
  private pending = false;

  /** `options` are the play's own copy. */
  constructor(
    private readonly play: MarkedPlay,
    private readonly playback: Playback,
    private readonly options: PlayOptions,
    plan: Pick<Plan, 'labels' | 'repeating'>,
  ) {
    this.labels = options.onLabel && plan.labels;
    this.repeating = options.onRepeat && plan.repeating;
    this.runs = this.runsAt(play.clock.base);
  }

  get watches(): boolean {
    const { play, options } = this;
    if (!play.running && !play.skipping && !this.pending) return false;
    return !!(
      this.markers ||
      (options.onStart && !this.started) ||
      options.onUpdate ||
      this.labels ||
      this.repeating
    );
  }

  /** The play has been sought, which crosses no marker and begins no run. */
  jumpTo(time: number): void {
    this.markers?.jumpTo(time);
    this.runs = this.runsAt(time);
  }

  /** Notes what there is to tell of this update, and queues the markers crossed. */
  prepare(): void {
    const { scheduler, clock, skipping } = this.play;
    const time = clock.timeAt(scheduler.now);
    const startIsToCome = clock.rate < 0 ? time > clock.duration : clock.rate > 0 && time < 0;
    if (startIsToCome) return;
    this.pending = true;
    if (clock.rate || skipping) this.markers?.find();
  }

  report(): void {
    if (this.pending) this.reportMove();
  }

  /** Calls onStart the first time, onRepeat if a run has begun, and then onLabel and onUpdate. */
  reportMove(): void {
    const { play, options } = this;
    const starts = !this.started;
    this.started = true;
    this.pending = play.skipping = false;
    if (starts || !play.running) play.scheduler.file(play);
    if (starts) this.call(options.onStart);
    if (this.repeating) {
      const { runs } = this;
      this.runs = this.runsAt(this.time);
      if (this.runs !== runs) this.call(options.onRepeat);
    }
    this.callOnUpdate();
  }

  /** Calls onLabel if that has changed, and onUpdate. A seek made from inside onUpdate does not call it again. */
  callOnUpdate(): void {
    if (this.labels) this.reportLabel(this.labels.at(this.time));
    if (this.inOnUpdate || !this.options.onUpdate) return;
    this.inOnUpdate = true;
    this.tellFamilies(true);
    this.call(this.options.onUpdate);
    this.tellFamilies(false);
    this.inOnUpdate = false;
  }

  /** Plays that it starts go on from `instant`, as the links after `link`. Without one, they wait for the next update. */
  callOnComplete(instant: number, link: number | undefined): void {
    const { scheduler } = this.play;
    scheduler.completion = link === undefined ? undefined : { instant, link };
    scheduler.guard(this.options.onComplete, this.playback);
    scheduler.completion = undefined;
  }

  private tellFamilies(inside: boolean): void {
    const { tracks } = this.play;
    for (let index = 0; index < tracks.length; index++)
      tracks[index].family.aroundOnUpdate?.(tracks[index], inside);
  }

  private get time(): number {
    const { clock, scheduler } = this.play;
    return clock.clamp(clock.timeAt(scheduler.now));
  }

  private runsAt(time: number): number {
    let runs = 0;
    if (this.repeating) for (const span of this.repeating) runs += runAt(span, timeAround(span, time));
    return runs;
  }

  private reportLabel(label: string | undefined): void {
    if (label === this.label) return;
    this.label = label;
    this.call((playback) => this.options.onLabel?.(label, playback));
  }

  private call(callback: ((playback: Playback) => void) | undefined): void {
    const { play } = this;
    if (play.state !== 'stopped') play.scheduler.guard(callback, this.playback);
  }
}
