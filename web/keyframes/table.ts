// Writes the table of keys that follows a step's own params. See cpp/keyframes/key_table.hpp.
import { type Curve, type Ease, toCurve } from '../curves/ease.js';
import { compile, treeOf } from '../curves/tree.js';
import type { Operation, Param } from '../timeline/extend.js';
import type { KeyOptions } from './arguments.js';
import { InterpolationCode, KeyTable } from './generated.js';

const CODES = {
  step: InterpolationCode.Step,
  linear: InterpolationCode.Linear,
  smooth: InterpolationCode.Smooth,
  cubic: InterpolationCode.Cubic,
};

const widthOf = (param: Param) => (typeof param === 'number' ? 1 : param.width);

/** Collects the params of one operation of a keyframes step. */
export class TableWriter {
  readonly params: Param[];
  /** Where the table starts. Here and below, an amount that differs by instance counts as all its numbers. */
  readonly keysAt: number;
  /** The channels that any key changes. */
  changes = 0;
  /** The operations of the keys that have `refit`, and enough of the others to show all their channels. */
  readonly samples: Operation[] = [];
  private readonly first: number;
  private readonly width: number;
  /** The header's index in `params`. */
  private readonly header: number;

  /** `operation` is what the first key is lowered to. Without a kernel, all its params are the key. */
  constructor(
    operation: Operation,
    private readonly keyCount: number,
    private readonly options: KeyOptions,
  ) {
    this.keysAt = operation.params.reduce<number>((sum, param) => sum + widthOf(param), 0);
    [this.first, this.width] = operation.kernel?.keyed ?? [0, this.keysAt];
    const params = (this.params = this.ownParams(operation));
    const header = (this.header = params.length);
    params.push(...Array<number>(KeyTable.Sizeof).fill(0));
    params[header + KeyTable.KeyCount] = keyCount;
    params[header + KeyTable.Width] = this.width;
    params[header + KeyTable.FirstAmount] = this.first;
    params[header + KeyTable.Interpolation] = CODES[options.interpolation ?? 'linear'];
  }

  addNumbers(numbers: ArrayLike<number>): void {
    for (let index = 0; index < numbers.length; index++) this.params.push(numbers[index]);
  }

  /** Adds the keyed amount of an operation like the first. `factor` is only for amounts that are numbers. */
  addAmount(operation: Operation, factor = 1): void {
    const { params, samples } = this;
    const last = samples.at(-1);
    if (!last || last.refit || operation.refit || last.changes !== operation.changes) samples.push(operation);
    this.changes |= operation.changes ?? 0;
    let at = 0;
    for (const param of operation.params) {
      if (this.isKeyed(at)) {
        params.push(typeof param === 'number' ? param * factor : param);
        if (typeof param !== 'number') params[this.header + KeyTable.HasColumns] = 1;
      }
      at += widthOf(param);
    }
  }

  /** Comes after the last key. */
  addEases(): void {
    const { easeEach = [], interpolation } = this.options;
    const eases: readonly Ease[] = Array.isArray(easeEach) ? easeEach : [easeEach as Ease];
    this.params[this.header + KeyTable.EaseCount] = eases.length;
    const recordSize = 1 + (interpolation === 'cubic' ? 3 : 1) * this.width;
    let end = KeyTable.Sizeof + this.keyCount * recordSize + eases.length;
    const starts = new Map<Curve, number>();
    for (const ease of eases) {
      const curve = toCurve(ease, 'keyframes: easeEach');
      if (!starts.has(curve)) {
        starts.set(curve, end);
        end += compile(treeOf(curve)).length;
      }
      this.params.push(starts.get(curve) as number);
    }
    for (const curve of starts.keys()) this.addNumbers(compile(treeOf(curve)));
  }

  /** The same table, after the params of another operation. */
  paramsFor(operation: Operation): Param[] {
    return this.ownParams(operation).concat(this.params.slice(this.header));
  }

  /** The keyed amount is left as zeros, lest a user's function be called twice. */
  private ownParams(operation: Operation): Param[] {
    let at = 0;
    return operation.params.flatMap((param): Param[] => {
      const own = this.isKeyed(at) ? Array<number>(widthOf(param)).fill(0) : [param];
      at += widthOf(param);
      return own;
    });
  }

  private isKeyed(at: number): boolean {
    return at >= this.first && at < this.first + this.width;
  }
}
