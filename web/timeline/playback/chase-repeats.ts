// Tells when a call of `chase` only repeats an earlier one, and so is to change nothing.
import { sameLists } from '../compile/plan.js';
import { chaseCore } from '../core.js';
import type { Param } from '../motion/amounts.js';
import type { Operation } from '../motion/step.js';
import { rivalsOf } from '../output/drivers.js';
import type { Track } from '../output/output.js';
import { sameSettings } from './chase-options.js';
import { ChasePlay, type TrackGoals } from './chase-play.js';

export const sameKind = (a: Operation, b: Operation) =>
  a.family === b.family && a.kernel === b.kernel && a.changes === b.changes;

/** Amounts that differ by instance are compared by their numbers instead. */
const sameParam = (a: Param, b: Param) => (typeof a === 'number' ? a === b : typeof b !== 'number');
export const sameGoal = (a: Operation, b: Operation) =>
  sameKind(a, b) && sameLists(a.params, b.params, sameParam);

function sameGoals(a: TrackGoals, b: TrackGoals): boolean {
  if (!sameLists(a.operations, b.operations, sameGoal)) return false;
  return a.numbers && b.numbers ? a.numbers.equals(b.numbers) : a.numbers === b.numbers;
}

function sameInstances(a: Track, b: Track): boolean {
  return (
    sameLists(a.members, b.members, Object.is) &&
    a.selection.size === b.selection.size &&
    sameLists(a.selection.only ?? [], b.selection.only ?? [], Object.is)
  );
}

/** Whether it still has all that it was given. */
export function leads(play: ChasePlay): boolean {
  const leadsIn = (track: Track) =>
    !track.ended &&
    track.outputs.every((output) =>
      output.stacksOf(track, true).every((stack) => chaseCore().leads(stack, track.handle)),
    );
  return !play.clock.fade && play.tracks.every(leadsIn);
}

function repeats(play: ChasePlay, earlier: ChasePlay): boolean {
  return (
    sameSettings(play.settings, earlier.settings) &&
    sameLists(play.tracks, earlier.tracks, sameInstances) &&
    sameLists(play.goals, earlier.goals, sameGoals)
  );
}

/** The chase under way that is doing just what the new `play` would. */
export function twinUnderWay(play: ChasePlay): ChasePlay | undefined {
  for (const { play: earlier } of play.tracks.length ? rivalsOf(play.tracks[0]) : []) {
    if (earlier instanceof ChasePlay && repeats(play, earlier) && leads(earlier)) return earlier;
  }
  return undefined;
}

/** The chase that has lately finished doing just what the new `play` would. */
export function finishedTwin(play: ChasePlay): ChasePlay | undefined {
  return play.finishedBefore.find((earlier) => repeats(play, earlier));
}
