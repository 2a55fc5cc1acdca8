// Calls a play's callbacks. An update first has every play `prepare`, so that no callback sways what is reported.
import type { Markers } from './markers.js';
import type { Play } from './play.js';
import type { PlayOptions } from './playback.js';

export class PlayCallbacks {
  markers?: Markers;
  private inOnUpdate = false;
  /** This update has yet to be reported. */
  private pending = false;

  /** `options` are the play's own copy, from which `onStart` is taken once it has been called. */
  constructor(
    private readonly play: Play,
    private readonly options: PlayOptions,
  ) {}

  /** It has something to report before the play's end. */
  get watches(): boolean {
    const { play } = this;
    return (
      (play.running || play.skipping || this.pending) &&
      !!(this.markers || this.options.onStart || this.options.onUpdate)
    );
  }

  /** Notes what there is to tell of this update, and puts the markers crossed on the callback queue. */
  prepare(): void {
    const { scheduler, clock, skipping } = this.play;
    const time = clock.timeAt(scheduler.now);
    // Its start is still to come.
    if (clock.rate < 0 ? time > clock.duration : clock.rate && time < 0) return;
    this.pending = true;
    if (clock.rate || skipping) this.markers?.find();
  }

  /** Calls onStart and onUpdate, if it has been prepared or is told to. */
  report(due = this.pending): void {
    if (!due) return;
    const { play, options } = this;
    const { onStart } = options;
    this.pending = play.skipping = false;
    options.onStart &&= undefined;
    if (onStart || !play.running) play.scheduler.file(play);
    this.call(onStart);
    this.callOnUpdate();
  }

  /** A seek made from inside onUpdate does not call it again. */
  callOnUpdate(): void {
    if (this.inOnUpdate) return;
    this.inOnUpdate = true;
    this.call(this.options.onUpdate);
    this.inOnUpdate = false;
  }

  /** With a negative `link`, plays started by the callback wait for the next update. */
  callOnComplete(instant: number, link: number): void {
    const { scheduler } = this.play;
    scheduler.completion = link < 0 ? undefined : { instant, link };
    scheduler.guard(this.options.onComplete, this.play);
    scheduler.completion = undefined;
  }

  private call(callback: PlayOptions['onUpdate']): void {
    const { play } = this;
    if (play.state !== 'stopped') play.scheduler.guard(callback, play);
  }
}
