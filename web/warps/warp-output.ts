// Applies the plays on one target, each on the result of the one before, and folds away those that have ended.
import type { Curve } from '../curves/ease.js';
import { core } from '../runtime/core.js';
import { type Handle, Handles } from '../runtime/handles.js';
import { allocated, heap } from '../runtime/memory.js';
import { type Operation, type Scheduler, SoloOutput, type Track } from '../timeline/extend.js';
import { warpCore } from './core.js';
import { Copy, VertexStore } from './vertex-store.js';
import { LONGEST, type Warpable } from './warpable.js';

/** A bit for each line that a warp can turn about. */
export const enum HalfTurn {
  AboutUpright = 1,
  AboutLeftEdge = 2,
  AboutLevel = 4,
  /** These two are parallel, so that the order of turns about them matters. */
  Clashing = AboutUpright | AboutLeftEdge,
}

/** A step with the parts of a warp that the core cannot hold. */
export interface WarpStep extends Operation {
  readonly envelope?: Curve;
  readonly liveCenter?: { readonly x: number; readonly y: number };
  readonly custom?: (positions: Float32Array, progress: number) => void;
  /** It ends as an exact half turn, which the same again undoes. */
  readonly halfTurn?: HalfTurn;
}

/** The first doubles of `ActiveWarp`, in cpp/warp/warp_kernel.hpp. */
const enum Field {
  Step,
  Progress,
  Weight,
  Center,
}

/** The place of `pins` in `CommonParams`, in cpp/warp/active_warps.cpp. */
const PINS_PARAM = 3;

interface Member {
  readonly track: Track;
  readonly steps: readonly WarpStep[];
  readonly handle: Handle;
  /** The live centres as last read: x and y for each step. */
  readonly centers: number[];
  /** Once it has ended: for each of its warps, the bit of a complete half turn, or else `Clashing`. */
  turns?: number[];
}

export class WarpOutput extends SoloOutput {
  private readonly handles = new Handles();
  private readonly store: VertexStore;
  private members: Member[] = [];
  /** What each frame starts from. */
  private base = Copy.Rest;
  /** The target shows something other than the base. */
  private stale = false;
  private foldDue = false;
  /** Of the pass under way: the first warp not yet applied, and the copy to apply it to. */
  private next = 0;
  private source = Copy.Rest;

  constructor(
    scheduler: Scheduler,
    private readonly target: Warpable,
  ) {
    super(scheduler);
    const { vertices } = target;
    this.store = new VertexStore(vertices, this.handles);
    try {
      this.store.read(Copy.Rest, vertices.restPositions);
      if (target.displaced) this.store.read((this.base = Copy.Held), vertices.positions);
    } catch (error) {
      this.release();
      throw error;
    }
  }

  add(track: Track, steps: readonly WarpStep[]): void {
    track.join(this);
    // A play is refused now if need be, so that no frame can run out of memory.
    let warps = this.members.reduce((sum, member) => sum + member.steps.length, 0);
    for (const { custom, params } of steps) {
      const array = custom ? Copy.Working : Copy.None + (params as number[])[PINS_PARAM];
      allocated(warpCore().reserveForWarps(this.store.handle, ++warps, array));
    }
    if (track.selection.size) this.members.push({ track, steps, handle: track.handle, centers: [] });
  }

  write(): boolean {
    const { store, target } = this;
    if (this.foldDue) this.fold();
    const count = this.gather(this.members);
    if (!count && !this.stale) return false;
    this.stale = count > 0;
    // A user's function may have written the positions before it reset them.
    if (count < 0) target.displaced = true;
    if (count <= 0 && this.base === Copy.Rest) return target.showRest();
    store.apply(this.next, count, this.source, Copy.None, target.onBatch);
    if (target.vertices.normals) store.writeNormals(target.vertices.normals);
    target.wrote(true);
    return true;
  }

  override settle(tracks: readonly Track[]): void {
    const ended = new Set(tracks);
    for (const member of this.members) {
      const { track, handle } = member;
      if (!ended.has(track)) continue;
      member.turns = Array.from({ length: this.collect(member, 0) }, (_, warp) => {
        const at = warpCore().activeWarpAt(this.store.handle, warp) >> 3;
        const { f64 } = heap();
        const { halfTurn } = member.steps[f64[at + Field.Step]];
        return (f64[at + Field.Progress] === 1 && halfTurn) || HalfTurn.Clashing;
      });
      core().retainHandle(handle);
      this.handles.own(handle);
    }
    this.foldDue = true;
    this.dropUndone();
  }

  stacksOf(): Handle[] {
    return [];
  }

  release(): void {
    this.drop(this.members);
    this.handles.release(this.store.handle);
    this.target.output = undefined;
  }

  reset(): void {
    this.drop(this.members);
    this.base = Copy.Rest;
    this.stale = true;
    this.scheduler.end(new Set(Array.from(this.tracks, ({ play }) => play)), true);
  }

  private drop(members: readonly Member[]): void {
    const dropped = new Set(members);
    for (const { handle } of members) this.handles.release(handle);
    this.members = this.members.filter((member) => !dropped.has(member));
  }

  /**
   * Applies the ended plays that have nothing unfinished beneath them to the base, once and for all. It runs within
   * a write, as it may call users' functions.
   */
  private fold(): void {
    const { members } = this;
    const folded = members.filter((member) => member.turns).filter((member, at) => member === members[at]);
    this.foldDue = false;
    // Without memory for the result, they are applied in each frame instead.
    if (!folded.length || !warpCore().reserveForWarps(this.store.handle, 0, Copy.Held)) return;
    const count = this.gather(folded);
    if (count < 0) return;
    this.store.apply(this.next, count, this.source, Copy.Held);
    this.base = Copy.Held;
    this.stale = true;
    this.drop(folded);
  }

  /**
   * Plays that end above an unfinished one keep their place, as moving them would show. Drops those that leave
   * nothing in force, and the stretches whose half turns undo each other, so that a card can be flipped for ever on a waving flag.
   */
  private dropUndone(): void {
    const kept: Member[] = [];
    const undone: Member[] = [];
    for (const member of this.members) {
      let odd = 0;
      let all = 0;
      for (let at = kept.push(member); at--;) {
        for (const turn of kept[at].turns ?? [HalfTurn.Clashing]) {
          odd ^= turn;
          all |= turn;
        }
        if ((all & HalfTurn.Clashing) === HalfTurn.Clashing) break;
        if (odd) continue;
        undone.push(...kept.splice(at));
        break;
      }
    }
    this.drop(undone);
  }

  /** Puts a member's warps after the first `count`, and returns the new count. */
  private collect({ handle, track: { selection } }: Member, count: number): number {
    // As arguments, these numbers would be boxed.
    const { f64, scratch } = heap();
    f64[scratch >> 3] = this.scheduler.now;
    f64[(scratch >> 3) + 1] = -(selection.stagger?.[0] ?? 0);
    f64[(scratch >> 3) + 2] = selection.stretch?.[0] ?? 1;
    return allocated(warpCore().collectWarps(this.store.handle, count, handle, scratch)) - 1;
  }

  /**
   * Lists the members' warps, and applies those up to the last user's function. Returns their number, or -1 if a
   * user's code has reset the target meanwhile.
   */
  private gather(members: readonly Member[]): number {
    const all = this.members;
    let count = (this.next = 0);
    this.source = this.base;
    for (let index = 0; index < members.length; index++) {
      const end = this.collect(members[index], count);
      while (count < end) {
        this.prepare(members[index], count++);
        if (all !== this.members) return -1;
      }
    }
    return count;
  }

  /** Does for one warp what the core cannot. */
  private prepare({ track, steps, centers }: Member, warp: number): void {
    const { store } = this;
    let at = warpCore().activeWarpAt(store.handle, warp) >> 3;
    const index = heap().f64[at + Field.Step];
    const progress = heap().f64[at + Field.Progress];
    const { envelope, liveCenter, custom } = steps[index];
    for (let axis = 0; liveCenter && axis < 2; axis++) {
      // A stopped warp stays where it was, and so does one whose centre is no number for the moment.
      const value = track.ended ? NaN : axis ? liveCenter.y : liveCenter.x;
      if (Math.abs(value) <= LONGEST) centers[2 * index + axis] = value;
      const center = centers[2 * index + axis];
      // A getter may have played another warp, and so moved the warps.
      at = warpCore().activeWarpAt(store.handle, warp) >> 3;
      if (center !== undefined) heap().f64[at + Field.Center + axis] = center;
    }
    const factor = envelope ? Math.min(Math.max(envelope(progress), -1e3), 1e3) : 1;
    const weight = (heap().f64[at + Field.Weight] *= factor);
    if (!custom) return;
    const { positions } = this.target.vertices;
    store.apply(this.next, warp, this.source, Copy.Working);
    this.next = warp + 1;
    this.source = Copy.Working;
    try {
      custom(positions, progress);
      store.read(Copy.Working, positions, weight);
    } catch (error) {
      this.scheduler.fail(error);
    }
  }
}
