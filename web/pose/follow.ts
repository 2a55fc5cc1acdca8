import { finite, isObject, wrongType } from '../runtime/checks.js';
import { heap, withBytes } from '../runtime/memory.js';
import {
  type Argument,
  FLAG,
  type Motion,
  type Operation,
  type Step,
  type StepType,
  type TimingOptions,
  firstMember,
  stepMotion,
} from '../timeline/extend.js';
import { followCore } from './core.js';
import { Channel, PathEntry, PathEntrySize, PathRequest, followKernel } from './generated.js';
import { isFlatTarget, poseFamily, poseOperation } from './family.js';
import { AXIS, ORIENTATION, POINT, type Point } from './amounts.js';
import { ownFronts } from './front.js';
import { isObject3D } from './scene.js';

/** The options of `follow`. */
export interface FollowOptions extends TimingOptions {
  /** The path carries on from its last point back to its first. */
  closed?: boolean;
  /** It is on the path itself, instead of following its shape from wherever it is. */
  absolute?: boolean;
  /**
   * With `true`, the orientation turns as the path's heading does, without twisting about it. With `'forward'`, it faces
   * along the path, as `lookAt` would.
   */
  orient?: boolean | 'forward';
}

/**
 * A `THREE.Curve`.
 * @inline
 */
interface Curve {
  /** The point at `u`, from 0 to 1. */
  getPoint(u: number): Point;
  /** Whether it ends where it starts. */
  readonly closed?: boolean;
}

/** Points to pass through, a function from 0 to 1, or a `THREE.Curve`. */
export type Path = readonly Point[] | ((u: number) => Point) | Curve;

const isCurve = (path: unknown): path is Curve => isObject(path) && typeof path.getPoint === 'function';

const ORIENT: Argument<boolean | 'forward'> = {
  form: ['boolean', { words: ['forward'] }],
  check(orient, name) {
    if (typeof orient === 'boolean' || orient === 'forward') return orient;
    throw wrongType(name, 'true, false or "forward"', orient);
  },
};

const MOST_POINTS = 100_000;
/** A function is followed through this many intervals. */
const SAMPLES = 2048;

/** A function or a curve is sampled at once, so every kind of path is kept as points of three numbers. */
const PATH: Argument<number[][]> = {
  form: [{ list: 'axes' }, 'function'],
  check(given, name) {
    const path = isCurve(given) ? (u: number) => given.getPoint(u) : given;
    const sampled = typeof path === 'function';
    if (!sampled && !Array.isArray(path))
      throw wrongType(name, 'an array of points or a function, or a THREE.Curve', path);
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

interface Table {
  readonly entryCount: number;
  readonly closed: boolean;
  /** Its entries have turns. */
  readonly orients: boolean;
  readonly table: Float64Array;
}

/** A path that faces forward keeps near `up`, and any other turns about it where it doubles straight back. */
function tabulate(points: number[], closed: boolean, orient: boolean | 'forward', up: number[]): Table {
  // Even a path that needs no table needs the kernel, which this loads.
  const core = followCore();
  const count = points.length / 3;
  if (count < 2) {
    // It stays in one place: two entries that are zero but for the last one's progress.
    const table = new Float64Array(2 * PathEntrySize.Plain);
    table[PathEntrySize.Plain + PathEntry.Progress] = 1;
    return { entryCount: 2, closed: false, orients: false, table };
  }
  const orients = !!orient;
  const requestBytes = 8 * (PathRequest.Sizeof + points.length);
  return withBytes(requestBytes + core.pathRoomBytes(count, closed), (address) => {
    const { f64 } = heap();
    const request = address >> 3;
    f64[request + PathRequest.PointCount] = count;
    f64[request + PathRequest.Closed] = Number(closed);
    f64[request + PathRequest.Orients] = Number(orients);
    f64[request + PathRequest.FacesForward] = Number(orient === 'forward');
    f64.set(up, request + PathRequest.Up);
    f64.set(points, request + PathRequest.Sizeof);
    const entryCount = core.fillPathTable(address);
    const first = (address + requestBytes) >> 3;
    const size = entryCount * (orients ? PathEntrySize.Oriented : PathEntrySize.Plain);
    return { entryCount, closed, orients, table: heap().f64.slice(first, first + size) };
  });
}

type FollowStep = Step<number[][], FollowOptions>;

function upOf(target: unknown, orient: FollowOptions['orient']): number[] {
  if (orient && isFlatTarget(target)) return [0, 0, 1];
  const member = firstMember(target);
  const up = orient === 'forward' && isObject3D(member) ? member.up : [0, 1, 0];
  return AXIS.lower(up, 'follow: the target’s up') as number[];
}

function operationsOf({ value, options }: FollowStep, up: number[]): Operation[] {
  const { closed = false, absolute = false, orient = false } = options;
  const path = tabulate(distinctPoints(value, closed), closed, orient, up);
  const operation = (moves: boolean, turns: boolean, replaces: boolean): Operation => {
    const front = ORIENTATION.lower([0, 0, 0, 1], 'follow', turns && replaces ? ownFronts : undefined);
    const params = followKernel.params({
      ...path,
      front,
      origin: value[0],
      moves,
      turns,
      absolute: replaces,
    });
    const changes = (moves ? Channel.Position : 0) | (turns ? Channel.Orientation : 0);
    return { ...poseOperation('follow', followKernel, params, { changes, goal: replaces }), jumps: replaces };
  };
  const forward = orient === 'forward';
  // An operation either replaces all that it changes, or adds to it.
  if (!path.orients || forward === absolute) return [operation(true, path.orients, absolute)];
  return [operation(true, false, absolute), operation(false, true, forward)];
}

/** Each step's operations, which are slow to make, by the direction that is up for their target. */
const lowered = /* @__PURE__ */ new WeakMap<FollowStep, Map<string, Operation[]>>();

export const FOLLOW: StepType<number[][], FollowOptions> = {
  name: 'follow',
  family: poseFamily,
  value: ['path', PATH],
  options: { closed: FLAG, absolute: FLAG, orient: ORIENT },
  readsTarget: true,
  traits({ options: { absolute = false, orient } }) {
    const jumps = absolute || orient === 'forward';
    return { goal: absolute, grounded: absolute, jumps, accumulates: !jumps };
  },
  lower(step, { target }) {
    const up = upOf(target, step.options.orient);
    const known = lowered.get(step) ?? new Map<string, Operation[]>();
    const operations = known.get(String(up)) ?? operationsOf(step, up);
    lowered.set(step, known.set(String(up), operations));
    return operations;
  },
};

/**
 * Moves along a path at constant speed, starting from wherever the target is: the position gains C(p) − C(0). With
 * `absolute` it is C(p). C is a centripetal Catmull-Rom curve through the points, or the function or curve, which is
 * sampled at once. An ease that overshoots carries on round a closed path, and straight on past the end of an open one.
 */
export function follow(path: Path, settings?: FollowOptions): Motion {
  const closes = isCurve(path) && path.closed === true && settings?.closed === undefined;
  return stepMotion(FOLLOW, path, closes ? { ...settings, closed: true } : settings);
}
