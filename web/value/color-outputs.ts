import { isList, isObject } from '../runtime/checks.js';
import { heap } from '../runtime/memory.js';
import { BLOCK_LANES, type InstanceArray, Tier, type Track } from '../timeline/extend.js';
import { linearToSrgb, srgbToLinear } from './color-spaces.js';
import { SlotByte } from './generated.js';
import { ValueOutput, outputAt } from './value-output.js';

export interface Rgb {
  r: number;
  g: number;
  b: number;
}

export const isRgb = (value: unknown): value is Rgb =>
  isObject(value) && !isList(value) && [value.r, value.g, value.b].every(Number.isFinite);

/** An object with linear `r`, `g` and `b`. */
export class ColorOutput extends ValueOutput<Rgb> {
  /** As read back after the last write; or, while it is unwritten, as computed. */
  private readonly held = new Float64Array(3);

  write(): boolean {
    const { holder, held, unwritten } = this;
    if (!unwritten && (holder.r !== held[0] || holder.g !== held[1] || holder.b !== held[2]) && this.read())
      this.adopt(held);
    const at = this.compute() >> 3;
    if (!at && !unwritten) return false;
    // Setters may use the library, and so the slot.
    for (let part = 0; at && part < 3; part++) held[part] = heap().f64[at + part];
    this.unwritten = true;
    holder.r = held[0];
    holder.g = held[1];
    holder.b = held[2];
    this.read();
    this.unwritten = false;
    return true;
  }

  /** False if someone has left it unreadable. */
  private read(): boolean {
    const { holder, held } = this;
    return Number.isFinite((held[0] = holder.r) + (held[1] = holder.g) + (held[2] = holder.b));
  }
}

export interface Tinted {
  tint: number;
}

/** The `tint` of a PixiJS object: 0xRRGGBB, in sRGB. */
export class TintOutput extends ValueOutput<Tinted> {
  /** As read back after the last write. A stack starts black. */
  private held = 0;
  private computed = 0;

  write(): boolean {
    const { holder } = this;
    const found = holder.tint;
    if (found !== this.held) this.takeIn(found);
    const at = this.compute() >> 3;
    if (at) {
      const { f64 } = heap();
      this.computed = 0;
      for (let part = 0; part < 3; part++)
        this.computed = (this.computed << 8) | Math.round(255 * linearToSrgb(Math.min(f64[at + part], 1)));
    } else if (!this.unwritten) {
      return false;
    }
    this.unwritten = true;
    if (this.computed !== found) holder.tint = this.computed;
    this.held = holder.tint;
    this.unwritten = false;
    return this.computed !== found;
  }

  private takeIn(tint: number): void {
    this.adopt([16, 8, 0].map((shift) => srgbToLinear(((tint >> shift) & 255) / 255)));
    this.held = tint;
    this.unwritten = false;
  }
}

const BLOCK_FLOATS = 3 * BLOCK_LANES;
/** A view of the block in the slot, kept so that a frame allocates none. It empties when memory grows. */
let computed: Float32Array | undefined;

/** The colours of a block of instances. */
export class ColorBlockOutput extends ValueOutput<InstanceArray, number> {
  private array = this.holder.array;
  /** The set of lanes that it has ever written, as two words. */
  private lowLanes = 0;
  private highLanes = 0;

  /** As with matrices, what others have changed is taken in at each play. */
  read(): void {
    this.followArray();
    const colors = new Float32Array(BLOCK_FLOATS);
    colors.set(this.array.subarray(this.key * BLOCK_FLOATS, (this.key + 1) * BLOCK_FLOATS));
    this.adopt(colors);
  }

  write(): boolean {
    const moved = this.followArray();
    const address = this.compute();
    if (!address) return moved;
    const { f32, i32 } = heap();
    if (!computed?.length) computed = f32.subarray(address >> 2, (address >> 2) + BLOCK_FLOATS);
    const { array } = this;
    const lanes = (address - SlotByte.Values + SlotByte.Written) >> 2;
    const base = this.key * BLOCK_LANES;
    let first = base;
    let end = base + BLOCK_LANES;
    this.lowLanes |= i32[lanes];
    this.highLanes |= i32[lanes + 1];
    if ((i32[lanes] & i32[lanes + 1]) === -1 && 3 * end <= array.length) {
      array.set(computed, 3 * base);
    } else {
      for (let lane = BLOCK_LANES, last = 0; lane--;) {
        if (!((i32[lanes + (lane >> 5)] >> lane) & 1)) continue;
        for (let at = 3 * lane; at < 3 * lane + 3; at++) array[3 * base + at] = computed[at];
        first = base + lane;
        end = last ||= first + 1;
      }
    }
    this.holder.written(first, end);
    return true;
  }

  /** If the array has been replaced, goes on in the new one, where it must also put the colours that are at rest. */
  private followArray(): boolean {
    const old = this.array;
    const array = (this.array = this.holder.array);
    if (array === old) return false;
    const base = this.key * BLOCK_LANES;
    for (let lane = 0; lane < BLOCK_LANES; lane++) {
      if (!(((lane < 32 ? this.lowLanes : this.highLanes) >> lane) & 1)) continue;
      for (let at = 3 * (base + lane); at < Math.min(3 * (base + lane + 1), old.length); at++)
        array[at] = old[at];
    }
    this.holder.written(base, base + BLOCK_LANES);
    return true;
  }
}

const PARTS = ['r', 'g', 'b', 'tint'];

/**
 * A colour as a whole and its `r`, `g` and `b`, or its `tint`, are separate outputs, each of which would take the other's writes
 * for changes from outside, and miss its goal. So a new play on one stops the earlier ones on the other.
 */
export function stopColorRivals({ outputs, play, tier }: Track): void {
  if (tier !== Tier.Base) return;
  for (const output of outputs) {
    if (!(output instanceof ValueOutput)) continue;
    const { holder, key }: ValueOutput = output;
    for (const rival of key === undefined ? PARTS : PARTS.includes(key as string) ? [undefined] : []) {
      for (const track of outputAt(holder, rival)?.tracks ?? []) {
        if (track.play !== play && track.tier === Tier.Base && !track.play.persists)
          track.play.stopTrack(track);
      }
    }
  }
}
