// Curves over whole arrays.
import { finite, isFloat32Array, isList, isTypedArray, outOfRange, wrongType } from '../runtime/checks.js';
import { heap } from '../runtime/memory.js';
import { curveCore } from './core.js';
import { toCurve, toFunction } from './ease.js';
import { linear } from './families.js';
import { RangeField } from './generated.js';
import { treeOf, withNodes } from './tree.js';
import type { Curve, Ease } from './types.js';

/** @inline */
type Floats = Float32Array | Float64Array;
type Ranges = Record<'inStart' | 'inEnd' | 'outStart' | 'outEnd', number>;

// Numbers cross in blocks that fit the scratch area, behind a RangeMap.
const BLOCK = 4096;

const kindOf = (value: unknown) => isTypedArray(value) && (value as Floats)[Symbol.toStringTag];

function checkNumbers(input: unknown, name: string): Floats {
  if (!isList(input)) throw wrongType(name, 'an array of numbers', input);
  const { length } = input;
  let i = 0;
  while (i < length && Number.isFinite(input[i])) i++;
  if (i < length) finite(input[i], `${name}[${i}]`);
  return isTypedArray(input) ? (input as Floats) : new Float64Array(input as number[]);
}

function mapArray(curve: Curve, range: Ranges, input: Floats, given?: Floats): Floats {
  const output = given ?? new (isFloat32Array(input) ? Float32Array : Float64Array)(input.length);
  const single = isFloat32Array(input) && isFloat32Array(output);
  // Otherwise one block's results could overwrite the input of the next.
  const source = input !== output && input.buffer === output.buffer ? input.slice() : input;
  withNodes(treeOf(curve), (nodes) => {
    const { f64, scratch } = heap();
    const first = (scratch >> 3) + RangeField.Sizeof;
    f64[(scratch >> 3) + RangeField.InStart] = range.inStart;
    f64[(scratch >> 3) + RangeField.InEnd] = range.inEnd;
    f64[(scratch >> 3) + RangeField.OutStart] = range.outStart;
    f64[(scratch >> 3) + RangeField.OutEnd] = range.outEnd;
    for (let done = 0; done < source.length; done += BLOCK) {
      const block = source.subarray(done, done + BLOCK);
      f64.set(block, first);
      curveCore().mapRange(nodes, scratch, block.length, single);
      output.set(f64.subarray(first, first + block.length), done);
    }
  });
  return output;
}

/**
 * Evaluates a curve at every number of `input`, into `output` (which may be `input`) or a new array.
 * From a `Float32Array` to a `Float32Array` it runs in SIMD; anything else is computed in doubles.
 */
export function sample<T extends Floats>(curve: Ease, input: ArrayLike<number>, output: T): T;
export function sample(curve: Ease, input: Float32Array): Float32Array;
export function sample(curve: Ease, input: ArrayLike<number>): Float64Array;
export function sample(curve: Ease, input: ArrayLike<number>, output?: Floats): Floats {
  const checked = toCurve(curve, 'sample: curve');
  const numbers = checkNumbers(input, 'sample: input');
  if (output !== undefined) {
    const name = 'sample: output';
    if (!isFloat32Array(output) && kindOf(output) !== 'Float64Array')
      throw wrongType(name, 'a Float32Array or Float64Array', output);
    if (output.length !== numbers.length)
      throw outOfRange(name, `as long as the input (${numbers.length})`, output);
  }
  return mapArray(checked, { inStart: 0, inEnd: 1, outStart: 0, outEnd: 1 }, numbers, output);
}

/** Maps x from the `in` range to [0, 1], clamps and eases it, and maps it to the `out` range. */
export function rangeMap<T extends number | ArrayLike<number>>(
  x: T,
  inStart: number,
  inEnd: number,
  outStart: number,
  outEnd: number,
  ease?: Ease,
): T extends number ? number : T extends Float32Array ? Float32Array : Float64Array;
export function rangeMap(
  x: number | ArrayLike<number>,
  inStart: number,
  inEnd: number,
  outStart: number,
  outEnd: number,
  ease: Ease = linear,
): number | Floats {
  const span = finite(inEnd, 'rangeMap: inEnd') - finite(inStart, 'rangeMap: inStart');
  const rise = finite(outEnd, 'rangeMap: outEnd') - finite(outStart, 'rangeMap: outStart');
  finite(Math.abs(span) + Math.abs(rise), 'rangeMap: the ranges’ size');
  if (!span) throw outOfRange('rangeMap: inEnd', 'other than inStart', inEnd);
  if (isList(x)) {
    const curve = toCurve(ease, 'rangeMap: ease');
    return mapArray(curve, { inStart, inEnd, outStart, outEnd }, checkNumbers(x, 'rangeMap: x'));
  }
  const t = Math.min(Math.max((finite(x, 'rangeMap: x') - inStart) / span, 0), 1);
  const share = toFunction(ease, 'rangeMap: ease')(t);
  return share === 1 ? outEnd : outStart + rise * share;
}
