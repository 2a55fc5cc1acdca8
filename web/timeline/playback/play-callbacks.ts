// Calls a play's callbacks.
import type { MarkedPlay, Markers } from './markers.js';
import type { PlayOptions, Playback } from './playback.js';
import type { Reporting } from './scheduler.js';

type Callback = ((playback: Playback) => void) | undefined;

export class PlayCallbacks implements Reporting {
  markers: Markers | undefined = undefined;
  /** It is dropped once it has been called. */
  private onStart: Callback;
  private readonly onUpdate: Callback;
  private readonly onComplete: Callback;
  private inOnUpdate = false;
  /** This update has yet to be reported. */
  private pending = false;

  constructor(
    private readonly play: MarkedPlay,
    private readonly playback: Playback,
    options: PlayOptions,
  ) {
    this.onStart = options.onStart;
    this.onUpdate = options.onUpdate;
    this.onComplete = options.onComplete;
  }

  get watches(): boolean {
    const { play } = this;
    return (
      (play.running || play.skipping || this.pending) && !!(this.markers || this.onStart || this.onUpdate)
    );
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

  /** Calls onStart, the first time, and onUpdate. */
  reportMove(): void {
    const { play, onStart } = this;
    this.pending = play.skipping = false;
    this.onStart = undefined;
    if (onStart || !play.running) play.scheduler.file(play);
    this.call(onStart);
    this.callOnUpdate();
  }

  /** A seek made from inside onUpdate does not call it again. */
  callOnUpdate(): void {
    if (this.inOnUpdate) return;
    this.inOnUpdate = true;
    this.call(this.onUpdate);
    this.inOnUpdate = false;
  }

  /** Plays that it starts go on from `instant`, as the links after `link`. Without one, they wait for the next update. */
  callOnComplete(instant: number, link: number | undefined): void {
    const { scheduler } = this.play;
    scheduler.completion = link === undefined ? undefined : { instant, link };
    scheduler.guard(this.onComplete, this.playback);
    scheduler.completion = undefined;
  }

  private call(callback: Callback): void {
    const { play } = this;
    if (play.state !== 'stopped') play.scheduler.guard(callback, this.playback);
  }
}
