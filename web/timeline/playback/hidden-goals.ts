import { timingCore } from '../core.js';
import { Tier } from '../generated.js';
import { type Track, describePlay } from '../output/output.js';
import type { PlayTrack } from '../output/track.js';
import type { PlayScheduler, ScheduledPlay } from './scheduler.js';

const CAUSE = 'hidden goal';

/** If overlays hide a track's goals wherever it has any: one of those. */
function overlayHiding(track: Track): Track | undefined {
  let overlay: Track | undefined;
  for (const output of track.outputs) {
    for (const stack of output.stacksOf(track)) {
      const id = timingCore().overlayHiding(stack, track.handle);
      if (!id) return undefined;
      overlay ??= [...output.tracks].find((other) => (other as PlayTrack).id === id);
    }
  }
  return overlay;
}

/** For a play that has just finished. */
export function warnOfHiddenGoals(play: ScheduledPlay, scheduler: PlayScheduler): void {
  if (!scheduler.wouldWarn(CAUSE)) return;
  for (const track of play.tracks) {
    const overlay = track.tier === Tier.Base && !track.ended && overlayHiding(track);
    if (!overlay || overlay.play === play) continue;
    const message =
      `a goal of ${describePlay(play)} ended wholly hidden by an overlay, ${describePlay(overlay.play)}; ` +
      'play that with overlay: false, or stop it first';
    // The play is in the middle of a change, which users' code must not see.
    return scheduler.defer(scheduler.now, () => scheduler.warn(CAUSE, message));
  }
}
