// Which tracks drive each target, or each member of an array.
import { isObject } from '../../runtime/checks.js';
import { SmallSet } from '../../runtime/small-set.js';
import { BLOCK_LANES } from '../instances/blocks.js';
import { hasMembers } from '../instances/members.js';
import { type Scheduler, type Track, anotherAnimator } from './output.js';

/** The tracks on one object. They all belong to one animator. */
class Drivers {
  scheduler: Scheduler | undefined = undefined;
  /** Those that drive all of it. */
  readonly whole = new SmallSet<Track>();
  /** Those that drive only some of its instances, by the blocks that these are in. */
  byBlock: Map<number, Set<Track>> | undefined = undefined;
}

/** An entry stays once it is empty, since an object that has been played on is likely to be again. */
const drivers = /* @__PURE__ */ new WeakMap<object, Drivers>();

/** The blocks that a track is filed under; none if it drives its members whole. */
function blocksOf({ target, selection: { only } }: Track): Set<number> | undefined {
  if (!only?.length || hasMembers(target)) return undefined;
  return new Set(only.map((index) => Math.floor(index / BLOCK_LANES)));
}

/** Files a track under its members, and throws if another animator is driving one. */
export function claim(track: Track): void {
  const blocks = blocksOf(track);
  for (const member of track.members) {
    if (!isObject(member)) continue;
    let known = drivers.get(member);
    if (!known) drivers.set(member, (known = new Drivers()));
    if ((known.scheduler ??= track.scheduler) !== track.scheduler) throw anotherAnimator();
    if (!blocks) {
      known.whole.add(track);
      continue;
    }
    const byBlock = (known.byBlock ??= new Map<number, Set<Track>>());
    for (const block of blocks) byBlock.set(block, (byBlock.get(block) ?? new Set<Track>()).add(track));
  }
}

export function unclaim(track: Track): void {
  const blocks = blocksOf(track);
  for (const member of track.members) {
    const known = drivers.get(member);
    if (!known) continue;
    const { whole, byBlock } = known;
    whole.delete(track);
    if (blocks && byBlock) {
      for (const block of blocks) {
        const tracks = byBlock.get(block);
        tracks?.delete(track);
        if (tracks?.size === 0) byBlock.delete(block);
      }
    }
    if (!whole.size && !byBlock?.size) known.scheduler = undefined;
  }
}

/** The tracks of `scheduler` that drive any of `members`. */
export function tracksOn(members: readonly object[], scheduler: Scheduler): Set<Track> {
  const found = new Set<Track>();
  const add = (track: Track) => found.add(track);
  for (const member of members) {
    const known = drivers.get(member);
    if (known?.scheduler !== scheduler) continue;
    known.whole.forEach(add);
    known.byBlock?.forEach((tracks) => tracks.forEach(add));
  }
  return found;
}

/** The tracks of `scheduler` that drive all of an object. */
export function wholeDriversOf(member: object, scheduler: Scheduler): SmallSet<Track> | undefined {
  const known = drivers.get(member);
  return known?.scheduler === scheduler ? known.whole : undefined;
}

/** The other tracks that drive any of the instances that `track` does. */
export function rivalsOf(track: Track): Track[] {
  const { target, selection } = track;
  const blocks = blocksOf(track);
  let near: Set<Track>;
  if (blocks) {
    const known = drivers.get(target);
    if (known?.scheduler !== track.scheduler) return [];
    const { whole, byBlock } = known;
    near = new Set(whole);
    for (const block of blocks) byBlock?.get(block)?.forEach((rival) => near.add(rival));
  } else {
    near = tracksOn(track.members, track.scheduler);
  }
  const shares = (rival: Track) =>
    hasMembers(target) || rival.target !== target || selection.overlaps(rival.selection);
  return [...near].filter((rival) => rival !== track && shares(rival));
}
