// A persist play that is taken up again cancels the goals played since, and the plays that were nothing else.
import { timingCore } from '../core.js';
import { Tier } from '../generated.js';
import type { Play } from './play.js';
import type { ScheduledPlay } from './scheduler.js';

export function uncover(play: Play): void {
  const { scheduler } = play;
  if (!play.persists || play.uncoveredAt === scheduler.turnover) return;
  play.uncoveredAt = scheduler.turnover;
  const tracks = play.tracks.filter(({ tier }) => tier === Tier.Base);
  // A change from outside must be adopted against what was shown, which is about to be gone.
  scheduler.writes.write(tracks);
  const covered = new Set<ScheduledPlay>();
  for (const track of tracks) {
    for (const output of track.outputs) {
      for (const stack of output.stacksOf(track)) timingCore().uncoverTrack(stack, track.handle);
      output.coveredPlays?.forEach((rival) => covered.add(rival as ScheduledPlay));
    }
  }
  scheduler.coverage.collect();
  scheduler.takeCovered()?.forEach((rival) => covered.add(rival as ScheduledPlay));
  for (const rival of covered) {
    rival.end(true);
    scheduler.writes.write(rival.tracks);
  }
}
