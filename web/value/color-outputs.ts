import { heap } from '../runtime/memory.js';
import { BLOCK_LANES, type InstanceArray, Tier, type Track } from '../timeline/extend.js';
import { SlotByte } from './generated.js';
import { ValueOutput, outputAt } from './value-output.js';

export interface Rgb {
  r: number;
  g: number;
  b: number;
}

/** An object with linear `r`, `g` and `b`. */
export class ColorOutput extends ValueOutput<Rgb> {
  private readonly held = new Float64Array(3);

  write(): boolean {
    const { holder, held } = this;
    if ((holder.r !== held[0] || holder.g !== held[1] || holder.b !== held[2]) && this.read())
      this.adopt(held);
    const at = this.compute() >> 3;
    if (!at) return false;
    // Setters may use the library, and so the slot.
    for (let part = 0; part < 3; part++) held[part] = heap().f64[at + part];
    holder.r = held[0];
    holder.g = held[1];
    holder.b = held[2];
    this.read();
    return true;
  }

  /** False if someone has left it unreadable. */
  private read(): boolean {
    const { holder, held } = this;
    return Number.isFinite((held[0] = holder.r) + (held[1] = holder.g) + (held[2] = holder.b));
  }
}

const BLOCK_FLOATS = 3 * BLOCK_LANES;
/** A view of the block in the slot, kept so that a frame allocates none. It empties when memory grows. */
let computed: Float32Array | undefined;

/** The colours of a block of instances. */
export class ColorBlockOutput extends ValueOutput<Float32Array, number> {
  declare owner: InstanceArray;

  /** As with matrices, what others have changed is taken in at each play. */
  read(): void {
    const colors = new Float32Array(BLOCK_FLOATS);
    colors.set(this.holder.subarray(this.key * BLOCK_FLOATS, (this.key + 1) * BLOCK_FLOATS));
    this.adopt(colors);
  }

  write(): boolean {
    const address = this.compute();
    if (!address) return false;
    const { f32, i32 } = heap();
    if (!computed?.length) computed = f32.subarray(address >> 2, (address >> 2) + BLOCK_FLOATS);
    const { holder } = this;
    const lanes = (address - SlotByte.Values + SlotByte.Written) >> 2;
    const base = this.key * BLOCK_LANES;
    let first = base;
    let end = base + BLOCK_LANES;
    if ((i32[lanes] & i32[lanes + 1]) === -1) {
      holder.set(computed, 3 * base);
    } else {
      for (let lane = BLOCK_LANES, last = 0; lane--;) {
        if (!((i32[lanes + (lane >> 5)] >> lane) & 1)) continue;
        for (let at = 3 * lane; at < 3 * lane + 3; at++) holder[3 * base + at] = computed[at];
        first = base + lane;
        end = last ||= first + 1;
      }
    }
    this.owner.written(first, end);
    return true;
  }
}

/**
 * A colour as a whole and its `r`, `g` and `b` are separate outputs, each of which would take the other's writes
 * for changes from outside, and miss its goal. So a new play on one stops the earlier ones on the other.
 */
export function stopColorRivals({ outputs, play, tier }: Track): void {
  if (tier !== Tier.Base) return;
  for (const output of outputs) {
    if (!(output instanceof ValueOutput)) continue;
    const { holder, key }: ValueOutput = output;
    for (const rival of key === undefined ? 'rgb' : /^[rgb]$/.test(`${key}`) ? [undefined] : []) {
      for (const track of outputAt(holder, rival)?.tracks ?? []) {
        if (track.play !== play && track.tier === Tier.Base && !track.play.persists)
          track.play.stopTrack(track);
      }
    }
  }
}
