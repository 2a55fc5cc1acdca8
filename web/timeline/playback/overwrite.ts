// The two ways in which a new play replaces earlier ones: `overwrite: true` and `overwrite: 'auto'`.
import { allocated } from '../../runtime/memory.js';
import { timingCore } from '../core.js';
import { TakeOverFlag, Tier } from '../generated.js';
import { rivalsOf } from '../output/drivers.js';
import type { Output, Track, TrackOwner } from '../output/output.js';
import type { PlayTrack } from '../output/track.js';
import { twinsOf } from '../output/twins.js';
import type { Play } from './play.js';

const isBase = ({ tier }: Track) => tier === Tier.Base;

/** Stops what else drives the same instances. A play that has overlays keeps those. */
export function overwrite(play: Play): void {
  const stopped = new Set<TrackOwner>();
  for (const track of play.tracks) {
    for (const rival of rivalsOf(track)) {
      if (rival.play === play || !isBase(rival) || stopped.has(rival.play)) continue;
      if (rival.play.tracks.every(isBase)) stopped.add(rival.play);
      else rival.play.stopTrack(rival);
    }
  }
  if (stopped.size) play.scheduler.end(stopped, false);
}

/** Returns the core's `TakeOverFlag`s. */
function takeOverLayers(track: PlayTrack<Play>): number {
  const { scheduler, tracks } = track.play;
  let flags = 0;
  const take = (changes: number, output: Output) => {
    const channels = output.channelsTaken(changes);
    for (const stack of output.stacksOf(track))
      flags |= timingCore().takeOverStack(stack, track.handle, channels, tracks[0].id, scheduler.now);
  };
  for (const output of track.outputs) {
    take(track.changes, output);
    twinsOf(output, track.changes).forEach(take);
  }
  scheduler.coverage.collect();
  return flags;
}

/** Warps and clips have no channels, so an earlier track is stopped if all of its instances are taken. */
function takeOverWhole(track: PlayTrack<Play>, stopped: Set<Play>): void {
  for (const rival of rivalsOf(track) as PlayTrack<Play>[]) {
    const { play } = rival;
    if (play === track.play || play.persists || rival.family !== track.family || !isBase(rival)) continue;
    if (rival.layered || !track.selection.contains(rival.selection)) continue;
    play.stopTrack(rival);
    if (play.covered) stopped.add(play);
  }
}

/**
 * Freezes earlier plays in the channels and instances that `play` drives, and stops those with nothing left; overlays
 * and persist plays are spared. Call it inside `scheduler.act`, once the play is attached and before it enters.
 */
export function takeOver(play: Play): void {
  const { scheduler, tracks } = play;
  // Changes that are still to be shown or adopted belong to what is frozen.
  scheduler.writes.write(tracks.filter(({ layered }) => layered));
  const stopped = new Set<Play>();
  let complete = true;
  for (const track of tracks) {
    if (track.ended) continue;
    if (!track.layered) takeOverWhole(track, stopped);
    const flags = takeOverLayers(track);
    if (flags & TakeOverFlag.Interrupted) scheduler.noteInterruption(track);
    if (flags & TakeOverFlag.Incomplete) complete = false;
  }
  scheduler.takeCovered()?.forEach((covered) => stopped.add(covered as Play));
  if (stopped.size) scheduler.end(stopped, false);
  // The play has started all the same, so the error is left for the next update to throw.
  scheduler.guard(allocated, complete);
}
