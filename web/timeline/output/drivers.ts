// Which animator, and which of its tracks, drive each target. An array of objects stands for its members.
import { isObject } from '../../runtime/checks.js';
import type { Scheduler } from '../playback/scheduler.js';
import { checkScheduler } from './output.js';
import type { Track } from './track.js';

const drivers = /* @__PURE__ */ new WeakMap<object, { scheduler: Scheduler; tracks: Set<Track> }>();

/** An array of numbers, such as a mesh's morph weights, is one target and not a list of them. */
export function hasMembers(target: unknown): target is object[] {
  return Array.isArray(target) && typeof target[0] !== 'number';
}

export function firstMember(target: unknown): unknown {
  return hasMembers(target) ? target[0] : target;
}

/** Finds the track's `members`, and throws if another animator is driving one. */
export function claim(track: Track): void {
  const { target, selection, scheduler } = track;
  track.members = hasMembers(target)
    ? (selection.only?.map((index) => target[index]) ?? [...target])
    : [target];
  for (const member of track.members) {
    if (!isObject(member)) continue;
    const driver = drivers.get(member) ?? { scheduler, tracks: new Set() };
    checkScheduler(driver, scheduler);
    drivers.set(member, driver);
    driver.tracks.add(track);
  }
}

export function unclaim(track: Track): void {
  for (const member of track.members) {
    const tracks = drivers.get(member)?.tracks;
    if (tracks?.delete(track) && !tracks.size) drivers.delete(member);
  }
}

/** The tracks of `scheduler` that drive any of `members`. */
export function tracksOn(members: readonly object[], scheduler: Scheduler): Track[] {
  return members.flatMap((member) => {
    const driver = drivers.get(member);
    return driver?.scheduler === scheduler ? [...driver.tracks] : [];
  });
}
