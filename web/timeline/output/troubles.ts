// What becomes of plays whose targets cannot be written.
import { show } from '../../runtime/checks.js';
import { type Output, type Scheduler, type Track, type TrackOwner, describePlay } from './output.js';

/** A play that `output` was being written for. */
export function playOf({ chosen, awake, tracks }: Output): TrackOwner | undefined {
  const [track] = chosen ?? (awake.size ? awake : tracks);
  return track?.play;
}

/** If the play has a name: an error of the same kind that tells it, with `cause` as its cause. Otherwise `cause` itself. */
export function blame(play: TrackOwner | undefined, cause: unknown): unknown {
  if (play?.name === undefined) return cause;
  const Kind = [TypeError, RangeError].find((kind) => cause instanceof kind) ?? Error;
  const what = (cause as Error | undefined)?.message ?? show(cause);
  return new Kind(`${describePlay(play)} skipped a target that threw: ${what}`, { cause });
}

const isLost = ({ ended, outputs }: Track) =>
  !ended && outputs.length > 0 && outputs.every((output) => output.gone);

/** Stops the tracks that have nothing left to show on, or the whole play if it has no others. */
export function stopLostTracks(play: TrackOwner, scheduler: Scheduler): void {
  const lost = play.tracks.filter(isLost);
  if (!lost.length) return;
  if (lost.length === play.tracks.filter(({ ended }) => !ended).length) scheduler.end([play], false);
  else for (const track of lost) play.stopTrack(track);
}
