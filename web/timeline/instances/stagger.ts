import { type Curve, type Ease, toCurve } from '../../curves/ease.js';
import {
  finite,
  isFloat32Array,
  isList,
  isObject,
  oneOf,
  options,
  whole,
  wrongType,
} from '../../runtime/checks.js';
import { INSTANCES, type Layout, isInstances, unsuited } from './instance-arrays.js';
import { syncArrays } from './offload.js';
import { type Selection, Stagger } from './selection.js';

export const ORIGINS = ['first', 'last', 'center', 'edges', 'random'] as const;

/** @inline */
type Point = readonly number[] | { readonly x: number; readonly y: number; readonly z?: number };

/** The options of `stagger`. */
export interface StaggerOptions {
  /** Milliseconds for each index, or from a point, for each unit of distance. */
  each?: number;
  /** Instead of `each`: milliseconds from the earliest instance to the latest. */
  total?: number;
  /** Which instances go first; `'first'` by default. From a point, the nearest do, as they stand when played. */
  from?: (typeof ORIGINS)[number] | Point;
  /** How the delays are spread between the earliest and the latest. */
  ease?: Ease;
  /** A whole number, for `from: 'random'`. The same seed gives the same order everywhere. */
  seed?: number;
}

/** Two or three numbers, with a z of 0 if there is none. */
function readPoint(point: unknown, name: string): number[] {
  if (!isObject(point) || (isList(point) && point.length !== 2 && point.length !== 3))
    throw wrongType(name, 'a point of two or three numbers', point);
  const [x, y, z = 0] = isList(point) ? Array.from(point) : [point.x, point.y, point.z];
  return [finite(x, `${name}.x`), finite(y, `${name}.y`), finite(z, `${name}.z`)];
}

/** Where an array holds the target's positions, if one does. */
function positionsOf(target: object): Layout | undefined {
  if (!isInstances(target))
    return isFloat32Array(target) ? { array: target, stride: 16, offset: 12 } : undefined;
  const parts = target[INSTANCES];
  if (parts.matrices) return positionsOf(parts.matrices.array);
  if (parts.positions) return parts.positions().layout;
  throw unsuited('stagger from a point', parts, 'it has no positions, so give stagger a list or a function');
}

function distancesFrom([x, y, z]: readonly number[], selection: Selection, target: object): Float64Array {
  syncArrays(target);
  const positions = positionsOf(target);
  return new Float64Array(selection.size).map((_, place) => {
    const index = selection.indexAt(place);
    if (positions) {
      const { array, stride, offset } = positions;
      const at = offset + stride * index;
      return Math.hypot(array[at] - x, array[at + 1] - y, array[at + 2] - z);
    }
    const member: unknown = Array.isArray(target) ? target[index] : target;
    const position = isObject(member) && (member.position ?? member);
    const own = readPoint(position, `stagger from a point: the position of instance ${index}`);
    return Math.hypot(own[0] - x, own[1] - y, own[2] - z);
  });
}

/** The numbers below `size` in a seeded order, by a Fisher-Yates shuffle. */
function shuffled(size: number, seed: number): Float64Array {
  const ranks = new Float64Array(size).map((_, place) => place);
  for (let last = size - 1; last > 0; last--) {
    // Scrambling integers gives the same result on every platform.
    let bits = Math.imul(seed + 1, 0x9e3779b9) + Math.imul(last, 0x632be5ab);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    const other = ((bits ^ (bits >>> 16)) >>> 0) % (last + 1);
    [ranks[last], ranks[other]] = [ranks[other], ranks[last]];
  }
  return ranks;
}

/** @internal */
export class DistanceStagger extends Stagger {
  constructor(
    /** Checked, and with a point as three numbers. */
    readonly options: StaggerOptions,
    private readonly curve: Curve | undefined,
  ) {
    super();
  }

  delays(selection: Selection, target: object): Float64Array {
    const distances = this.distances(selection, target);
    const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
    const range = distances.reduce((a, b) => Math.max(a, b), least) - least;
    const { curve } = this;
    const { each = 0, total = each * range } = this.options;
    return distances.map((distance) => {
      const share = range ? (distance - least) / range : 0;
      // An ease that undershoots cannot start an instance before the play.
      return total * (curve ? Math.max(curve(share), 0) : share);
    });
  }

  private distances(selection: Selection, target: object): Float64Array {
    const { from = 'first', seed = 0 } = this.options;
    const { size } = selection;
    if (typeof from !== 'string') return distancesFrom(from as number[], selection, target);
    if (from === 'random') return shuffled(size, seed);
    const middle = (size - 1) / 2;
    const distanceAt = {
      first: (place: number) => place,
      last: (place: number) => -place,
      center: (place: number) => Math.abs(place - middle),
      edges: (place: number) => -Math.abs(place - middle),
    }[from];
    return new Float64Array(size).map((_, place) => distanceAt(place));
  }
}

/** A value for the `stagger` option of `play` and `on`. The earliest instance gets no delay, and the latest `total`. */
export function stagger(settings: StaggerOptions): Stagger {
  const given = { ...options(settings, 'stagger', ['each', 'total', 'from', 'ease', 'seed']) };
  const { each, total, from, ease, seed } = given;
  if ((each === undefined) === (total === undefined))
    throw new TypeError('stagger: give each or total, and not both');
  finite(each ?? total, each === undefined ? 'stagger: total' : 'stagger: each', 0);
  if (isObject(from)) given.from = readPoint(from, 'stagger: from');
  else if (from !== undefined) oneOf(from, 'stagger: from', ORIGINS);
  if (seed !== undefined) whole(seed, 'stagger: seed', -Infinity);
  return new DistanceStagger(given, ease === undefined ? undefined : toCurve(ease, 'stagger: ease'));
}
