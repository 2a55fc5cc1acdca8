// What `chase` takes, and its checks.
import { isList, isObject, options, outOfRange, wrongType } from '../../runtime/checks.js';
import { readComponents } from '../motion/amounts.js';
import type { MotionNode } from '../motion/node.js';
import type { Family, Step } from '../motion/step.js';
import type { PlayOptions } from './playback.js';
import { type ChaseSpring, SPRING_KEYS, type Spring, readSpring, sameSpring } from './spring-options.js';
import { PLAY_CHECKS } from './start.js';

/** The options of `play` that count as the same when they are identical. */
const PLAIN_KEYS = [
  'at',
  'name',
  'outside',
  'onStart',
  'onUpdate',
  'onComplete',
  'onLabel',
  'onRepeat',
] as const;
const CHASE_KEYS = [...SPRING_KEYS, 'velocity', 'only', 'stretch', ...PLAIN_KEYS];

/** The options of `Animator.chase`: a spring, and some of the options of `play`. */
export interface ChaseOptions
  extends ChaseSpring, Pick<PlayOptions, (typeof PLAIN_KEYS)[number] | 'only' | 'stretch'> {
  /** For a `moveTo` that is thrown by a flick: the velocity to start with, in units a second. */
  velocity?: ArrayLike<number> | { readonly x?: number; readonly y?: number; readonly z?: number };
}

/** Options that have been checked. */
export interface ChaseSettings {
  /** A copy. */
  readonly given: ChaseOptions;
  readonly spring: Spring;
  readonly velocity: readonly number[] | undefined;
}

/** Two numbers will do, or any of the axes. */
function readVelocity(given: unknown): number[] {
  const name = 'chase: velocity';
  let whole = given;
  if (isList(given)) whole = given.length === 2 ? [given[0], given[1], 0] : given;
  else if (isObject(given) && ('x' in given || 'y' in given || 'z' in given))
    whole = [given.x ?? 0, given.y ?? 0, given.z ?? 0];
  const velocity: number[] = [];
  readComponents(whole, name, 'xyz', velocity);
  return velocity;
}

let defaults: ChaseSettings | undefined;

export function readSettings(settings: ChaseOptions | undefined): ChaseSettings {
  if (settings === undefined) return (defaults ??= readSettings({}));
  const given = { ...options(settings, 'chase', CHASE_KEYS) };
  for (const key in given) {
    const value = given[key as keyof ChaseOptions];
    if (value !== undefined) PLAY_CHECKS[key]?.(value, `chase: ${key}`);
  }
  const velocity = given.velocity === undefined ? undefined : readVelocity(given.velocity);
  return { given, spring: readSpring(given, 'chase'), velocity };
}

/** It leaves out `only` and `stretch`, which are compared by what they give for each instance. */
export function sameSettings(a: ChaseSettings, b: ChaseSettings): boolean {
  if (a === b) return true;
  return (
    sameSpring(a.spring, b.spring) &&
    a.velocity?.join() === b.velocity?.join() &&
    PLAIN_KEYS.every((key) => a.given[key] === b.given[key])
  );
}

const GOALS = 'moveTo, rotateTo, scaleTo, colorTo, valuesTo or fadeTo, or a parallel of them';

function isTimed({ timing, group }: MotionNode): boolean {
  const { duration, curve, delay, at, repeat, repeatDelay, yoyo, accumulate } = timing;
  const hasRuns = repeat || repeatDelay || yoyo || accumulate;
  return !!(duration !== undefined || curve || delay || at !== undefined || hasRuns || group?.defaults);
}

/** Adds the steps of `goals` to `steps`, and throws unless they can be chased. */
export function listGoals(goals: MotionNode, steps: Step[]): Step[] {
  const { name, step, group } = goals;
  if (step ? !step.type.chasable : group?.sequential || group?.target)
    throw wrongType('chase: goals', GOALS, name);
  if (isTimed(goals)) {
    throw new TypeError(
      `chase: ${name} must have no timing of its own, since the spring sets the pace; ` +
        'give duration and bounce to chase instead',
    );
  }
  if (group) for (const child of group.children) listGoals(child, steps);
  if (!step) return steps;
  for (const key in step.options) {
    if (key !== 'space')
      throw new TypeError(`chase: ${name} takes no ${key}, since a chase starts from where its target is`);
  }
  steps.push(step);
  return steps;
}

/** The family of the goal that takes the `velocity` option. */
export function thrownFamily({ velocity }: ChaseSettings, steps: readonly Step[]): Family | undefined {
  const step = steps.find(({ type }) => type.throwable);
  if (!step) throw outOfRange('chase: velocity', 'left out unless the goals have a moveTo', velocity);
  return step.type.family;
}
