// Users' own functions, sampled so that the core can evaluate them.
import { finite } from '../runtime/checks.js';
import { Op, TableField } from './generated.js';
import { makeCurve, parameter, treeOf } from './tree.js';
import type { Curve } from './types.js';

const FEWEST_CELLS = 256;
const MOST_CELLS = 8192;
// A chord strays from a smooth function by an eighth of the second difference: this keeps it within 2e-5.
const LARGEST_BEND = 1.6e-4;
/** Just inside an end: small, but not lost when a function takes it from 1 or 2. */
export const HAIR = 2 ** -50;

let latest: Curve | undefined;

/** Calls a user's function, and refuses any result but a finite number. */
export function checked(ease: (t: number) => number, name: string): (t: number) => number {
  return (t) => {
    const value = ease(t);
    return Number.isFinite(value) ? value : finite(value, `${name}: the function's result at t = ${t}`);
  };
}

export function tabulate(ease: (t: number) => number, name: string): Curve {
  const read = checked(ease, name);
  // The ends stand apart from the samples beside them, so that a leap there stays a leap.
  const ends: number[] = [];
  ends[TableField.Start] = read(0);
  ends[TableField.End] = read(1);
  let samples = [read(HAIR), read(1 - HAIR)];
  for (
    let cells = 2, bend = 0;
    cells <= FEWEST_CELLS || (cells <= MOST_CELLS && bend > LARGEST_BEND);
    cells *= 2
  ) {
    const finer = [samples[0]];
    bend = 0;
    for (let i = 1; i <= cells; i++) {
      finer.push(i % 2 ? read(i / cells) : samples[i / 2]);
      if (i > 1) bend = Math.max(bend, Math.abs(finer[i] - 2 * finer[i - 1] + finer[i - 2]));
    }
    samples = finer;
  }
  const numbers = ends.concat(samples);
  const where = `${name}: each of the function's results`;
  for (const number of numbers) parameter(number, where);
  // An arrow function in a loop is a new function each time, with the same table.
  const known = latest ? treeOf(latest).numbers : [];
  if (!latest || known.length !== numbers.length || numbers.some((number, i) => number !== known[i])) {
    latest = makeCurve(Op.Table, numbers);
  }
  return latest;
}
