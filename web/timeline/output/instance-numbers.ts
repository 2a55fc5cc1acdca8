// The numbers that differ between a track's instances: stagger, stretch and amounts. They are worked out before a
// play changes anything, since that calls users' functions, and handed to the core a block at a time.
import { outOfRange } from '../../runtime/checks.js';
import { BLOCK_LANES, type Places } from '../instances/blocks.js';
import type { Selection } from '../instances/selection.js';
import type { PerInstance } from '../motion/amounts.js';

/** More than this could not fit in wasm memory. */
const MOST_AMOUNTS = 2 ** 28;

export class InstanceNumbers {
  /** How many each instance has. */
  readonly columnCount: number;
  /** Each has `stride` numbers for each selected instance in turn. */
  private readonly lists: { readonly values: ArrayLike<number>; readonly stride: number }[] = [];

  constructor(target: object, selection: Selection, amounts: readonly PerInstance[] = []) {
    const width = amounts.reduce((sum, amount) => sum + amount.width, 0);
    if (width * selection.size > MOST_AMOUNTS)
      throw outOfRange('play: the per-instance amounts', `at most ${MOST_AMOUNTS}`, width * selection.size);
    for (const values of [selection.stagger, selection.stretch]) {
      if (values) this.lists.push({ values, stride: 1 });
    }
    this.columnCount = this.lists.length + width;
    // Two operations may share an amount, whose function must still be called only once for each instance.
    const known = new Map<PerInstance, ArrayLike<number>>();
    for (const amount of amounts) {
      const values = known.get(amount) ?? amount.values(selection, target);
      known.set(amount, values);
      this.lists.push({ values, stride: amount.width });
    }
  }

  equals({ lists }: InstanceNumbers): boolean {
    if (lists.length !== this.lists.length) return false;
    return this.lists.every(({ values }, list) => {
      const others = lists[list].values;
      for (let index = 0; index < values.length; index++) if (values[index] !== others[index]) return false;
      return values.length === others.length;
    });
  }

  /** Writes one column after another, each with a number for every lane of `places`. */
  write(out: Float64Array, at: number, places: Places): void {
    const whole = typeof places === 'number';
    const lanes = whole ? BLOCK_LANES : places.length;
    for (const { values, stride } of this.lists) {
      for (let column = 0; column < stride; column++, at += lanes) {
        // A large play starts before the engine has compiled any loop, so a copy that needs none is much quicker.
        if (whole && stride === 1) {
          out.set((values as Float64Array).subarray(places, places + lanes), at);
          continue;
        }
        for (let lane = 0; lane < lanes; lane++) {
          const place = whole ? places + lane : places[lane];
          if (place >= 0) out[at + lane] = values[place * stride + column];
        }
      }
    }
  }
}
