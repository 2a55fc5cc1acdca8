import { finite, wrongType } from '../runtime/checks.js';
import { heap, withBytes } from '../runtime/memory.js';
import {
  type Argument,
  FLAG,
  type Motion,
  type Param,
  type Step,
  type StepType,
  type TimingOptions,
  stepMotion,
} from '../timeline/extend.js';
import { followCore } from './core.js';
import { Channel, PathEntry, PathEntrySize, PathRequest, followKernel } from './generated.js';
import { isFlatTarget, poseFamily, poseOperation } from './family.js';
import { POINT, type Point } from './amounts.js';
import { relativeTraits } from './relative-steps.js';

export interface FollowOptions extends TimingOptions {
  /** The path carries on from its last point back to its first. */
  closed?: boolean;
  /** The orientation turns as the path's heading does, without twisting about it. */
  orient?: boolean;
}

/** Points to pass through, or a function from 0 to 1. */
export type Path = readonly Point[] | ((u: number) => Point);

const MOST_POINTS = 100_000;
/** A function is followed through this many intervals. */
const SAMPLES = 2048;

/** A function is sampled at once, so either kind of path is kept as points of three numbers. */
const PATH: Argument<number[][]> = {
  form: [{ list: 'axes' }, 'function'],
  check(path, name) {
    const sampled = typeof path === 'function';
    if (!sampled && !Array.isArray(path)) throw wrongType(name, 'an array of points or a function', path);
    const length = finite(
      sampled ? SAMPLES + 1 : path.length,
      'follow: the number of points',
      2,
      MOST_POINTS,
    );
    return Array.from({ length }, (_, index) => {
      const point: number[] = [];
      if (sampled) POINT.reader.read(path(index / SAMPLES), `${name}(${index / SAMPLES})`, point, 0);
      else POINT.reader.read(path[index], `${name}[${index}]`, point, 0);
      return point;
    });
  },
};

/** The coordinates of the path's points, without those that repeat the one before. */
function distinctPoints(path: number[][], closed: boolean): number[] {
  const all = path.flat();
  // A function's end seldom meets its start to the last bit.
  const slack = all.reduce((most, number) => Math.max(most, Math.abs(number)), 1e-100) * 1e-13;
  const points = all.slice(0, 3);
  const repeats = (at: number) =>
    points.slice(-3).every((number, axis) => Math.abs(number - all[at + axis]) <= slack);
  for (let at = 3; at < all.length; at += 3) if (!repeats(at)) points.push(...all.slice(at, at + 3));
  if (closed && repeats(0)) points.length -= 3;
  return points;
}

/** The kernel's params. A path that doubles straight back turns about `up`. */
function tabulate(points: number[], closed: boolean, orients: boolean, up: number[]): Param[] {
  // Even a path that needs no table needs the kernel, which this loads.
  const core = followCore();
  const count = points.length / 3;
  if (count < 2) {
    // It stays in one place: two entries that are zero but for the last one's progress.
    const table = new Float64Array(2 * PathEntrySize.Plain);
    table[PathEntrySize.Plain + PathEntry.Progress] = 1;
    return followKernel.params({ entryCount: 2, closed: false, orients: false, table });
  }
  const requestBytes = 8 * (PathRequest.Sizeof + points.length);
  return withBytes(requestBytes + core.pathRoomBytes(count, closed), (address) => {
    const { f64 } = heap();
    const request = address >> 3;
    f64[request + PathRequest.PointCount] = count;
    f64[request + PathRequest.Closed] = Number(closed);
    f64[request + PathRequest.Orients] = Number(orients);
    f64.set(up, request + PathRequest.Up);
    f64.set(points, request + PathRequest.Sizeof);
    const entryCount = core.fillPathTable(address);
    const first = (address + requestBytes) >> 3;
    const size = entryCount * (orients ? PathEntrySize.Oriented : PathEntrySize.Plain);
    return followKernel.params({
      entryCount,
      closed,
      orients,
      table: heap().f64.subarray(first, first + size),
    });
  });
}

type FollowStep = Step<number[][], FollowOptions>;

/** Each step's params, which are slow to make. Upright and 2D objects differ in the axis that they turn back about. */
const tables = /* @__PURE__ */ new WeakMap<FollowStep, { upright?: Param[]; flat?: Param[] }>();

export const FOLLOW: StepType<number[][], FollowOptions> = {
  name: 'follow',
  family: poseFamily,
  value: ['path', PATH],
  options: { closed: FLAG, orient: FLAG },
  readsTarget: true,
  traits: relativeTraits,
  lower(step, { target }) {
    const { closed = false, orient = false } = step.options;
    const flat = orient && isFlatTarget(target);
    const known = tables.get(step) ?? {};
    tables.set(step, known);
    const up = flat ? [0, 0, 1] : [0, 1, 0];
    const params = (known[flat ? 'flat' : 'upright'] ??= tabulate(
      distinctPoints(step.value, closed),
      closed,
      orient,
      up,
    ));
    const changes = orient ? Channel.Position | Channel.Orientation : Channel.Position;
    return [poseOperation('follow', followKernel, params, { changes })];
  },
};

/**
 * Moves along a path at constant speed, starting from wherever the target is: the position gains C(p) − C(0).
 * C is a centripetal Catmull-Rom curve through the points, or the function, which is sampled at once. An ease
 * that overshoots carries on round a closed path, and straight on past the end of an open one.
 */
export function follow(path: Path, settings?: FollowOptions): Motion {
  return stepMotion(FOLLOW, path, settings);
}
