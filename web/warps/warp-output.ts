// Applies the plays on one target, each to the result of the one before, and folds away those that have ended.
import type { Curve } from '../curves/ease.js';
import { type Handle, Handles } from '../runtime/handles.js';
import { allocated, heap } from '../runtime/memory.js';
import { type Operation, type Scheduler, SoloOutput, type Track } from '../timeline/extend.js';
import { type Center, LONGEST } from './arguments.js';
import { warpCore } from './core.js';
import { CommonParam, Copy, TimingField, WarpField } from './generated.js';
import { type HalfTurn, findUndone } from './half-turns.js';
import { VertexStore } from './vertex-store.js';
import type { WarpTarget } from './warpable.js';

/** Keeps a wild envelope from overflowing a float. */
const WILDEST_ENVELOPE = 1000;

export type CustomMove = (positions: Float32Array, progress: number) => void;

/** An operation with the parts of a warp that the core cannot hold. */
export interface WarpOperation extends Operation {
  readonly envelope?: Curve;
  readonly liveCenter?: Center['live'];
  readonly custom?: CustomMove;
  /** It ends as an exact half turn, which the same again undoes. */
  readonly halfTurn?: HalfTurn;
}

/** A track's place in the order of the warps. It outlasts the track if that leaves something in force. */
interface Member {
  readonly track: Track;
  readonly handle: Handle<'Track'>;
  readonly steps: readonly WarpOperation[];
  /** Some of its steps have a part that TypeScript must run in each frame. */
  readonly scripted: boolean;
  /** By step, the last numbers that a live centre had. */
  readonly centers: { x?: number; y?: number }[];
  ended: boolean;
  halfTurns?: HalfTurn[];
}

/** Makes room for `steps`, among `count` in all. */
function reserve(store: VertexStore, steps: readonly WarpOperation[], count: number): void {
  allocated(warpCore().reserveWarps(store.handle, count));
  for (const { custom, params } of steps) {
    allocated(warpCore().reservePins(store.handle, params[CommonParam.Pins] as number));
    if (custom) store.reserve(Copy.Working);
  }
}

export class WarpOutput extends SoloOutput {
  private readonly handles = new Handles();
  private store: VertexStore;
  private members: Member[] = [];
  /** Of all members: the most warps that can be active at once. */
  private stepCount = 0;
  /** What each frame starts from. */
  private base = Copy.Rest;
  /** The target shows something other than the base. */
  private stale = false;
  private foldDue = false;
  /** Of the pass under way: the first warp not yet applied, and the copy to apply it to. */
  private next = 0;
  private source = Copy.Rest;
  /** A user's code has reset the target during that pass. */
  private interrupted = false;

  constructor(
    scheduler: Scheduler,
    private readonly target: WarpTarget,
  ) {
    super(scheduler);
    this.store = new VertexStore(target.vertices, this.handles);
    if (!target.displaced) return;
    try {
      this.store.reserve(Copy.Held);
    } catch (error) {
      this.release();
      throw error;
    }
    this.store.read(Copy.Held, target.vertices.positions.array);
    this.base = Copy.Held;
  }

  add(track: Track, steps: readonly WarpOperation[]): void {
    track.join(this);
    // A play is refused now if need be, so that no frame can run out of memory.
    reserve(this.store, steps, this.stepCount + steps.length);
    if (!track.selection.size) return;
    const scripted = steps.some(({ envelope, liveCenter, custom }) => envelope || liveCenter || custom);
    this.members.push({ track, handle: track.handle, steps, scripted, centers: [], ended: false });
    this.stepCount += steps.length;
  }

  write(): boolean {
    const { target } = this;
    if (target.host?.prepare?.() === false) {
      this.scheduler.abandon(this);
      return false;
    }
    if (this.store.vertices !== target.vertices) this.replaceStore();
    const { store } = this;
    if (this.foldDue) this.fold();
    const count = this.gather(this.members);
    if (!count && !this.stale && !this.interrupted) return false;
    this.stale = count > 0;
    // A user's function may have written the positions after it reset them.
    if (this.interrupted) target.displaced = true;
    if (!count && this.base === Copy.Rest) return target.showRest();
    const measures = target.host !== undefined;
    store.apply(this.next, count, this.source, Copy.None, measures);
    store.writeNormalsAndTangents();
    target.wrote(true, measures ? store.readBounds() : undefined);
    return true;
  }

  override settle(tracks: readonly Track[]): void {
    const ended = new Set(tracks);
    for (const member of this.members) {
      if (!ended.has(member.track)) continue;
      member.ended = true;
      member.halfTurns = this.halfTurnsOf(member);
      this.handles.share(member.handle);
    }
    this.foldDue = true;
    // Other plays that end above an unfinished one keep their place, as moving them would show.
    this.drop(findUndone(this.members));
  }

  stacksOf(): Handle<'Stack'>[] {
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
    this.interrupted = true;
    this.scheduler.end(new Set(Array.from(this.tracks, ({ play }) => play)), true);
  }

  /** The plays go on with the target's new vertices. What has been folded is lost with the old ones. */
  private replaceStore(): void {
    const store = new VertexStore(this.target.vertices, this.handles);
    try {
      for (const { steps } of this.members) reserve(store, steps, this.stepCount);
    } catch (error) {
      this.handles.release(store.handle);
      throw error;
    }
    this.handles.release(this.store.handle);
    this.store = store;
    this.base = Copy.Rest;
  }

  private drop(members: readonly Member[]): void {
    if (!members.length) return;
    for (const { handle, steps } of members) {
      this.handles.release(handle);
      this.stepCount -= steps.length;
    }
    const dropped = new Set(members);
    this.members = this.members.filter((member) => !dropped.has(member));
  }

  /**
   * Applies the ended plays that have nothing unfinished beneath them to the base, once and for all. It runs within
   * a write, as it may call users' functions.
   */
  private fold(): void {
    this.foldDue = false;
    const unfinished = this.members.findIndex(({ ended }) => !ended);
    const folded = unfinished < 0 ? [...this.members] : this.members.slice(0, unfinished);
    // Without memory for the result, they are applied in each frame instead.
    if (!folded.length || !warpCore().reserveCopy(this.store.handle, Copy.Held)) return;
    const count = this.gather(folded);
    if (this.interrupted) {
      this.target.displaced = true;
      return;
    }
    this.store.apply(this.next, count, this.source, Copy.Held);
    this.base = Copy.Held;
    this.stale = true;
    this.drop(folded);
  }

  /** What an ended member leaves in force, if that is nothing but whole half turns. */
  private halfTurnsOf(member: Member): HalfTurn[] | undefined {
    const halfTurns: HalfTurn[] = [];
    const count = this.collect(member, 0);
    for (let warp = 0; warp < count; warp++) {
      const at = this.placeOf(warp);
      const { f64 } = heap();
      const { halfTurn } = member.steps[f64[at + WarpField.Step]];
      if (!halfTurn || f64[at + WarpField.Progress] !== 1) return undefined;
      halfTurns.push(halfTurn);
    }
    return halfTurns;
  }

  /** Puts a member's active warps after the first `count`, and returns the new count. */
  private collect({ handle, track: { selection } }: Member, count: number): number {
    // As arguments, these numbers would be boxed.
    const { f64, scratch } = heap();
    const at = scratch >> 3;
    f64[at + TimingField.Now] = this.scheduler.now;
    f64[at + TimingField.Lead] = -(selection.stagger?.[0] ?? 0);
    f64[at + TimingField.Stretch] = selection.stretch?.[0] ?? 1;
    return warpCore().collectWarps(this.store.handle, count, handle, scratch);
  }

  /**
   * Lists the members' active warps, and applies those up to the last custom one. Returns their number, which is 0 if
   * the pass was `interrupted`.
   */
  private gather(members: readonly Member[]): number {
    this.next = 0;
    this.source = this.base;
    this.interrupted = false;
    let count = 0;
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      const first = count;
      count = this.collect(member, count);
      if (!member.scripted) continue;
      for (let warp = first; warp < count; warp++) {
        this.runScripts(member, warp);
        if (this.interrupted) return 0;
      }
    }
    return count;
  }

  /** Where an active warp lies among the heap's doubles. Users' code may play another warp, and so move them all. */
  private placeOf(warp: number): number {
    return warpCore().activeWarpAt(this.store.handle, warp) >> 3;
  }

  /** Does for one active warp what the core cannot. */
  private runScripts({ track, steps, centers }: Member, warp: number): void {
    let at = this.placeOf(warp);
    const step = heap().f64[at + WarpField.Step];
    const progress = heap().f64[at + WarpField.Progress];
    const { envelope, liveCenter, custom } = steps[step];
    // A stopped warp stays where it was, and so does one whose centre is no number for the moment.
    if (liveCenter && !track.ended) {
      const { x, y } = liveCenter;
      centers[step] ??= {};
      if (Math.abs(x) <= LONGEST) centers[step].x = x;
      if (Math.abs(y) <= LONGEST) centers[step].y = y;
    }
    const factor = envelope ? envelope(progress) : 1;

    at = this.placeOf(warp);
    const { f64 } = heap();
    const center = centers[step];
    const space = this.target.host?.space;
    if (center?.x !== undefined) f64[at + WarpField.CenterX] = space ? space.x(center.x) : center.x;
    if (center?.y !== undefined) f64[at + WarpField.CenterY] = space ? space.y(center.y) : center.y;
    f64[at + WarpField.Weight] *= Math.min(Math.max(factor, -WILDEST_ENVELOPE), WILDEST_ENVELOPE);
    if (custom && !this.interrupted) this.runCustom(custom, warp, progress, f64[at + WarpField.Weight]);
  }

  private runCustom(move: CustomMove, warp: number, progress: number, weight: number): void {
    const { array } = this.target.vertices.positions;
    this.store.apply(this.next, warp, this.source, Copy.Working);
    this.next = warp + 1;
    this.source = Copy.Working;
    const space = this.target.host?.space;
    try {
      space?.exchange(array);
      move(array, progress);
      space?.exchange(array);
      this.store.read(Copy.Working, array, weight);
    } catch (error) {
      this.scheduler.fail(error);
    }
  }
}
