import type { Track } from '../timeline/extend.js';

/** Anchors are worked out ahead, from the tracks' clocks. So the core must catch up before one of those changes. */
export class ClockWatch {
  /** One has changed since this was last cleared. */
  changed = false;
  private tracks: readonly Track[] = [];

  constructor(private readonly catchUp: () => void) {}

  /** In place of those watched before. */
  watch(tracks: readonly Track[]): void {
    for (const track of this.tracks) track.beforeChange = undefined;
    for (const track of (this.tracks = tracks)) track.beforeChange = this.beforeChange;
  }

  private readonly beforeChange = () => {
    if (!this.changed) this.catchUp();
    this.changed = true;
  };
}
