// Plays clips on a group: the timeline's output for it. Its twin is cpp/sprite/clip_mixer.hpp.
import type { Handle } from '../runtime/handles.js';
import { allocated, heap, withBytes } from '../runtime/memory.js';
import { type Operation, type Scheduler, SoloOutput, type Track } from '../timeline/extend.js';
import { spriteCore } from './core.js';
import type { SpriteGroup } from './group.js';

const enum Change {
  Indexes = 1,
  Clips = 2,
  Owners = 4,
}

/** So that an event on the very edge of a cover counts on the side that playback goes on to. */
const JUST_AFTER = 1e-4;

export const mixers = /* @__PURE__ */ new WeakMap<object, ClipMixer>();

export class ClipMixer extends SoloOutput {
  private readonly handle: Handle<'ClipMixer'>;
  /** Where the core's frame ids and indexes start, in words. */
  private readonly idsAt: number;
  private readonly indexesAt: number;
  /** The range of instances that each track touches, widened to the whole quads that the core evaluates. */
  private readonly spans = new Map<Track, number[]>();
  private readonly clips = new Map<Track, readonly Operation[]>();
  private indexes?: Int32Array;

  constructor(
    scheduler: Scheduler,
    private readonly group: SpriteGroup,
  ) {
    super(scheduler);
    const { count } = group;
    this.handle = scheduler.handles.own(spriteCore().newMixer(count));
    this.idsAt = spriteCore().mixerOutput(this.handle) >> 2;
    this.indexesAt = this.idsAt + ((count + 3) & ~3);
    const { i32 } = heap();
    for (let instance = 0; instance < count; instance++)
      i32[this.idsAt + instance] = group.frames.frameIdOf(instance);
    mixers.set(group, this);
  }

  add(track: Track, operations: readonly Operation[]): void {
    track.join(this);
    this.clips.set(track, operations);
    const { only, stagger, stretch, size, count } = track.selection;
    const order = track.selection.order();
    this.spans.set(
      track,
      only && order ? [only[order[0]] & ~3, Math.min((only[order[size - 1]] | 3) + 1, count)] : [0, count],
    );
    withBytes(3 * size * 8, (address) => {
      let at = address >> 3;
      for (const row of [size < count && only, stagger, stretch]) {
        if (!row) continue;
        heap().f64.set(order?.map((place) => row[place]) ?? row, at);
        at += size;
      }
      allocated(spriteCore().addToMixer(this.handle, track.handle, size, address));
    });
  }

  /** Whether `clip`, one of the clips played here, showed at `instant`. */
  shows(clip: Operation, play: object, instant: number): boolean {
    return [...this.tracks].some((track, rank) => {
      const ordinal = track.play === play && !track.ended ? (this.clips.get(track) ?? []).indexOf(clip) : -1;
      return ordinal >= 0 && !spriteCore().coveredInMixer(this.handle, rank, ordinal, instant + JUST_AFTER);
    });
  }

  write(): boolean {
    const { group, indexesAt, idsAt } = this;
    const { indices, count } = group;
    let first = count;
    let end = 0;
    for (const track of this.awake) {
      const span = this.spans.get(track) as number[];
      first = Math.min(first, span[0]);
      end = Math.max(end, span[1]);
    }
    const changes = spriteCore().evaluateMixer(this.handle, this.scheduler.now, first, end);
    if (changes & Change.Owners && this.tracks.size > 1) this.endReplaced();
    if (!(changes & Change.Indexes)) return false;
    const { i32 } = heap();
    if (end - first === count && count > 1) {
      if (!this.indexes?.length) this.indexes = i32.subarray(indexesAt, indexesAt + count);
      indices.set(this.indexes);
    } else {
      for (let instance = first; instance < end; instance++) indices[instance] = i32[indexesAt + instance];
    }
    if (changes & Change.Clips) group.frames.ids.set(i32.subarray(idsAt + first, idsAt + end), first);
    group.changed();
    return true;
  }

  override settle(ended: readonly Track[]): void {
    for (const track of ended) {
      spriteCore().removeFromMixer(this.handle, track.handle);
      this.spans.delete(track);
      this.clips.delete(track);
    }
  }

  stacksOf(): Handle<'Stack'>[] {
    return [];
  }

  release(): void {
    this.scheduler.handles.release(this.handle);
    mixers.delete(this.group);
  }

  /** They end as of the instant when they were replaced. A play that also moves something loses only its clips. */
  private endReplaced(): void {
    const { handle, scheduler } = this;
    let instant = scheduler.now;
    const replaced = [...this.tracks].filter((track, rank) => {
      const at = track.ended ? Infinity : spriteCore().replacedInMixer(handle, rank);
      instant = Math.min(instant, at);
      return at < Infinity;
    });
    if (!replaced.length) return;
    scheduler.defer(instant, () => {
      const stopped = new Set<Track['play']>();
      for (const track of replaced) {
        const { play } = track;
        if (play.tracks.every((other) => other === track || other.ended)) stopped.add(play);
        else play.stopTrack(track);
      }
      scheduler.end(stopped, false);
    });
  }
}
