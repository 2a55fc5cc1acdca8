// Ending several plays at once, and those that a revived persist play takes its target back from.
import type { Play } from './play.js';
import type { Scheduler } from './scheduler.js';
import { Tier } from '../output/track.js';
import { timingCore } from '../core.js';

/** Stops or cancels plays together, with one draw for them all. */
export function endAll(scheduler: Scheduler, plays: Iterable<Play>, takeBack: boolean): void {
  scheduler.act(() => {
    const ending = [...plays].filter((play) => !play.over);
    for (const play of ending) play.end(takeBack, false);
    scheduler.writes.write(ending.flatMap((play) => play.tracks));
    scheduler.settle();
  });
}

/** Cancels the later goals that cover `revived`, and the plays that were nothing else. */
export function uncover(revived: Play): void {
  const tracks = revived.tracks.filter(({ tier }) => tier === Tier.Base);
  // A change from outside must be adopted against what was shown, which is about to be gone.
  revived.scheduler.writes.write(tracks);
  for (const track of tracks) {
    for (const output of track.outputs) {
      for (const stack of output.stacksOf(track)) timingCore().uncoverTrack(stack, track.handle);
      for (const { play } of output.tracks) if (!play.persists && play.covered) play.end(true);
    }
  }
}
