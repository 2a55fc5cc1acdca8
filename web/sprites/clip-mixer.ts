// Plays clips on a group: the timeline's output for it. Its twin is cpp/sprite/clip_mixer.hpp.
import type { Handle } from '../runtime/handles.js';
import { heap, withBytes } from '../runtime/memory.js';
import {
  type Operation,
  type Scheduler,
  type Selection,
  SoloOutput,
  type Track,
} from '../timeline/extend.js';
import { spriteCore } from './core.js';
import { Change } from './generated.js';
import type { GroupState } from './group-state.js';

/** So that an event on the very edge of a cover counts on the side that playback goes on to. */
const JUST_AFTER = 1e-4;

/** A track's twin in the core's mixer. */
interface Action {
  readonly handle: Handle<'ClipAction'>;
  readonly serial: number;
  /** The range of instances that it touches, widened to the whole fours that the core evaluates. */
  readonly first: number;
  readonly end: number;
}

/** Where a clip with events is played: in which track, and after how many other clips of that. */
interface ClipPlace {
  readonly track: Track;
  readonly ordinal: number;
}

export const mixers = /* @__PURE__ */ new WeakMap<GroupState, ClipMixer>();

function addTo<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** What `ClipAction::create` reads: whichever there are of the instances, the stagger and the stretch, by instance. */
function runsOf(selection: Selection): ArrayLike<number>[] {
  const { only, stagger, stretch, size, count } = selection;
  const order = selection.order();
  const runs = [size < count ? only : undefined, stagger, stretch].filter((run) => run !== undefined);
  return order ? runs.map((run) => order.map((place) => run[place])) : runs;
}

export class ClipMixer extends SoloOutput {
  private readonly handle: Handle<'ClipMixer'>;
  /** Where the core's frame ids and indexes start, in words. They never move. */
  private readonly idsAt: number;
  private readonly indexesAt: number;
  private readonly actions = new Map<Track, Action>();
  private readonly tracksBySerial = new Map<number, Track>();
  private readonly eventClips = new WeakMap<object, Map<Operation, ClipPlace[]>>();
  /** All the core's indexes. It is left empty when memory grows. */
  private indexes?: Int32Array;
  /** The range of instances that the write under way covers. */
  private first = 0;
  private end = 0;

  constructor(
    scheduler: Scheduler,
    private readonly group: GroupState,
  ) {
    super(scheduler);
    const { frames } = group;
    const count = frames.ids.length;
    this.handle = scheduler.handles.own(spriteCore().newMixer(count));
    this.idsAt = spriteCore().mixerIds(this.handle) >> 2;
    this.indexesAt = spriteCore().mixerIndexes(this.handle) >> 2;
    const { i32 } = heap();
    for (let instance = 0; instance < count; instance++)
      i32[this.idsAt + instance] = frames.frameIdOf(instance);
    mixers.set(group, this);
  }

  add(track: Track, clips: readonly Operation[]): void {
    track.join(this);
    const { size, count } = track.selection;
    const runs = runsOf(track.selection);
    const handle = withBytes(8 * size * runs.length, (address) => {
      runs.forEach((run, index) => heap().f64.set(run, (address >> 3) + index * size));
      return this.scheduler.handles.own(spriteCore().addToMixer(this.handle, track.handle, size, address));
    });
    const serial = spriteCore().actionSerial(handle);
    const [lowest, highest] = size > 0 && size < count ? [runs[0][0], runs[0][size - 1]] : [0, size - 1];
    const end = Math.min(4 * Math.ceil((highest + 1) / 4), count);
    this.actions.set(track, { handle, serial, first: lowest - (lowest % 4), end });
    this.tracksBySerial.set(serial, track);
    clips.forEach((clip, ordinal) => {
      if (!clip.markers) return;
      const places = this.eventClips.get(track.play) ?? new Map();
      this.eventClips.set(track.play, places);
      addTo(places, clip, { track, ordinal });
    });
  }

  /** Whether `clip`, one of those of `play` that have events, showed at `instant`. */
  shows(clip: Operation, play: object, instant: number): boolean {
    const places = this.eventClips.get(play)?.get(clip) ?? [];
    return places.some(({ track, ordinal }) => {
      const action = track.ended ? undefined : this.actions.get(track);
      return (
        action && !spriteCore().coveredInMixer(this.handle, action.handle, ordinal, instant + JUST_AFTER)
      );
    });
  }

  write(): boolean {
    this.first = this.group.frames.ids.length;
    this.end = 0;
    (this.chosen ?? this.awake).forEach(this.widenRange, this);
    const { first, end } = this;
    if (first >= end) return false;
    const changes = spriteCore().evaluateMixer(this.handle, this.scheduler.now, first, end);
    if (changes & Change.Replaced) this.endReplaced();
    if (!(changes & Change.Indexes)) return false;
    this.copyOut(first, end, (changes & Change.Clips) !== 0);
    this.group.changed();
    return true;
  }

  override settle(ended: readonly Track[]): void {
    for (const track of ended) {
      const action = this.actions.get(track);
      if (!action) continue;
      spriteCore().removeFromMixer(this.handle, action.handle);
      this.scheduler.handles.release(action.handle);
      this.actions.delete(track);
      this.tracksBySerial.delete(action.serial);
    }
  }

  stacksOf(): [] {
    return [];
  }

  release(): void {
    this.scheduler.handles.release(this.handle);
    mixers.delete(this.group);
  }

  private widenRange(track: Track): void {
    // A track has none if there was no memory for it.
    const action = this.actions.get(track);
    if (!action) return;
    this.first = Math.min(this.first, action.first);
    this.end = Math.max(this.end, action.end);
  }

  private copyOut(first: number, end: number, clipsChanged: boolean): void {
    const { indexesAt, idsAt } = this;
    const { indices, ids } = this.group.frames;
    const { i32 } = heap();
    if (end - first === indices.length && indices.length > 1) {
      if (!this.indexes?.length) this.indexes = i32.subarray(indexesAt, indexesAt + indices.length);
      indices.set(this.indexes);
    } else {
      for (let instance = first; instance < end; instance++) indices[instance] = i32[indexesAt + instance];
    }
    if (clipsChanged) ids.set(i32.subarray(idsAt + first, idsAt + end), first);
  }

  /** They end as of the instant when they were replaced. A play that also moves something loses only its clips. */
  private endReplaced(): void {
    const { handle, scheduler } = this;
    const serials: number[] = [];
    for (let serial; (serial = spriteCore().takeReplaced(handle));) serials.push(serial);
    const byPlay = new Map<Track['play'], Track[]>();
    for (const serial of serials.sort((a, b) => a - b)) {
      const track = this.tracksBySerial.get(serial) as Track;
      if (!track.ended) addTo(byPlay, track.play, track);
    }
    if (!byPlay.size) return;
    scheduler.defer(Math.min(scheduler.now, spriteCore().mixerTakenAt(handle)), () => {
      const stopped: Track['play'][] = [];
      for (const [play, tracks] of byPlay) {
        const replaced = new Set(tracks);
        if (play.tracks.every((track) => track.ended || replaced.has(track))) stopped.push(play);
        else for (const track of tracks) play.stopTrack(track);
      }
      scheduler.end(stopped, false);
    });
  }
}
