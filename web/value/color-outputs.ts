import { isList, isObject } from '../runtime/checks.js';
import { heap } from '../runtime/memory.js';
import {
  INSTANCES,
  type InstanceParts,
  type Operation,
  Tier,
  type Track,
  type WrittenNumber,
  isInstances,
} from '../timeline/extend.js';
import { linearToSrgb, srgbToLinear } from './color-spaces.js';
import { COLOR_PARTS, ValueOutput, outputAt } from './value-output.js';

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

  override numbers(): readonly WrittenNumber[] {
    return ['r', 'g', 'b'].map((key) => ({ holder: this.holder, key, channel: 1 }));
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

  override numbers(): readonly WrittenNumber[] {
    return [{ holder: this.holder, key: 'tint', channel: 1 }];
  }

  private takeIn(tint: number): void {
    this.adopt([16, 8, 0].map((shift) => srgbToLinear(((tint >> shift) & 255) / 255)));
    this.held = tint;
    this.unwritten = false;
  }
}

/** Instances with numbers that goals can name. They bring their own outputs, so that other apps do not hold those. */
export interface NumberParts extends InstanceParts {
  attachNumbers(track: Track, operations: readonly Operation[], key: string): void;
  /** Does for them what `stopColorRivals` does. */
  stopRivals(track: Track): void;
}

/**
 * A colour as a whole and its `r`, `g` and `b`, or its `tint`, are separate outputs, each of which would take the other's writes
 * for changes from outside, and miss its goal. So a new play on one stops the earlier ones on the other.
 */
export function stopColorRivals(newer: Track): void {
  const { outputs, play, tier } = newer;
  if (tier !== Tier.Base) return;
  if (isInstances(newer.target)) return (newer.target[INSTANCES] as Partial<NumberParts>).stopRivals?.(newer);
  for (const output of outputs) {
    if (!(output instanceof ValueOutput)) continue;
    const { holder, key }: ValueOutput = output;
    for (const rival of key === undefined
      ? COLOR_PARTS
      : COLOR_PARTS.includes(key as string)
        ? [undefined]
        : []) {
      for (const track of outputAt(holder, rival)?.tracks ?? []) {
        if (track.play !== play && track.tier === Tier.Base && !track.play.persists)
          track.play.stopTrack(track);
      }
    }
  }
}
