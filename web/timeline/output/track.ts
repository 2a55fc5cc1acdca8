// A track is what one play does to one target in one family. Its twin is in cpp/timing/track.hpp.
import { outOfRange } from '../../runtime/checks.js';
import { core } from '../../runtime/core.js';
import type { Handle } from '../../runtime/handles.js';
import { allocated, heap, withBytes } from '../../runtime/memory.js';
import type { Part } from '../compile/plan.js';
import type { Play } from '../playback/play.js';
import type { Program } from '../compile/program.js';
import type { Selection } from '../instances/selection.js';
import type { Scheduler } from '../playback/scheduler.js';
import { timingCore } from '../core.js';
import { type Output, checkScheduler } from './output.js';

export const BLOCK_LANES = 64;
/** More per-instance numbers than this could not fit in wasm memory. */
const MOST_AMOUNTS = 2 ** 28;

export const enum Tier {
  Base,
  PersistOverlay,
  EndlessOverlay,
}

export const enum TrackState {
  Hidden,
  Live,
  Frozen,
  Cancelled,
}

/** A track in the core, owned by the scheduler. */
export function openTrack(scheduler: Scheduler, program: Program, tier = Tier.Base, flags = 0): Handle {
  const handle = program.acquire();
  const track = timingCore().newTrack(handle, tier, flags);
  core().releaseHandle(handle);
  return scheduler.handles.own(track);
}

/**
 * For each of 1 or BLOCK_LANES lanes, its instance's place in the selection, or -1 to leave it alone. A number is the
 * first place of a whole block in a row, which is copied without a loop: a large play starts before any is compiled.
 */
export type Places = ArrayLike<number> | number;

/** A run of `stride` numbers for each selected instance. */
interface Rows {
  readonly values: Float64Array;
  readonly stride: number;
}

export class Track {
  readonly scheduler: Scheduler;
  readonly outputs: Output[] = [];
  /** The selected objects of an array, or else the target itself; see drivers.ts. */
  members: readonly object[] = [];
  /** 0 until it is opened, and again once it has been released. */
  handle: Handle = 0;
  state = TrackState.Hidden;
  /** It has had layers in stacks, so that having none means that it is wholly covered. */
  layered = false;
  /** Stagger, stretch and amounts, until the track has been attached. */
  private rows: Rows[] = [];

  /** Calls users' per-instance functions, and changes nothing. */
  constructor(
    readonly play: Play,
    readonly part: Part,
    readonly target: object,
    readonly selection: Selection,
    readonly tier: Tier,
  ) {
    this.scheduler = play.scheduler;
    const { amounts } = part.program;
    const numbers = amounts.reduce((sum, { width }) => sum + width, 0) * selection.size;
    if (numbers > MOST_AMOUNTS)
      throw outOfRange('play: the per-instance amounts', `at most ${MOST_AMOUNTS}`, numbers);
    for (const values of [selection.stagger, selection.stretch])
      if (values) this.rows.push({ values, stride: 1 });
    for (const amount of amounts) this.rows.push({ values: amount.values(selection), stride: amount.width });
  }

  get ended(): boolean {
    return this.state >= TrackState.Frozen;
  }

  attach(): void {
    const { stagger, stretch } = this.selection;
    const flags = (this.play.persists ? 1 : 0) | (stagger ? 2 : 0) | (stretch ? 4 : 0);
    this.handle = openTrack(this.scheduler, this.part.program, this.tier, flags);
    this.part.family.attach(this);
    this.rows = [];
  }

  /** For families: the track draws on `output`. Throws if that is another animator's. */
  join(output: Output): void {
    checkScheduler(output, this.scheduler);
    if (output.tracks.has(this)) return;
    output.tracks.add(this);
    this.outputs.push(output);
  }

  /** For families: adds the track to a stack. */
  addLayer(stack: Handle, places: Places): void {
    const whole = typeof places === 'number';
    const width = whole ? BLOCK_LANES : places.length;
    const rowCount = this.rows.reduce((sum, { stride }) => sum + stride, 0);
    withBytes(8 + rowCount * width * 8, (address) => {
      const { f64, i32 } = heap();
      writeLanes(i32, address >> 2, places);
      let at = (address >> 3) + 1;
      for (const { values, stride } of this.rows) {
        for (let column = 0; column < stride; column++, at += width) {
          if (whole && stride === 1) {
            f64.set(values.subarray(places, places + width), at);
            continue;
          }
          for (let lane = 0; lane < width; lane++) {
            const place = whole ? places + lane : places[lane];
            if (place >= 0) f64[at + lane] = values[place * stride + column];
          }
        }
      }
      allocated(timingCore().addLayer(stack, this.handle, address));
    });
    this.layered = true;
  }

  /** True once later goals have left nothing of it to show. */
  get covered(): boolean {
    return this.layered && !timingCore().trackLayerCount(this.handle);
  }
}

/** Writes the 64-bit set of the lanes that have a place. */
export function writeLanes(words: Int32Array, at: number, places: Places): void {
  const whole = typeof places === 'number';
  words[at] = words[at + 1] = -whole;
  for (let lane = 0; !whole && lane < places.length; lane++)
    if (places[lane] >= 0) words[at + (lane >> 5)] |= 1 << lane;
}
