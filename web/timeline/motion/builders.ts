// The builders that drive no target of their own: groups, waits, labels and calls.
import {
  MAX_NODES,
  callable,
  finite,
  isObject,
  options,
  outOfRange,
  text,
  wrongType,
} from '../../runtime/checks.js';
import { innerTarget } from '../instances/members.js';
import { SPREAD_KEYS, type SpreadOptions, copySpread } from '../instances/selection.js';
import { Motion, nodeOf } from './motion.js';
import { type Group, MotionNode } from './node.js';
import { stepMotion } from './step-motion.js';
import type { StepType } from './step.js';
import { type Defaults, TIMING_KEYS, type TimingOptions, readDefaults, readTiming } from './timing.js';

/** The options of `sequence`, `parallel` and `from`. */
export interface GroupOptions extends TimingOptions {
  /** For the steps inside that name none. */
  defaults?: Pick<TimingOptions, 'duration' | 'ease'>;
}

const GROUP_KEYS = { defaults: true };

function defaultsOf({ defaults }: GroupOptions, name: string): Defaults | undefined {
  if (defaults === undefined) return undefined;
  const where = `${name}: defaults`;
  return readDefaults(options(defaults, where, ['duration', 'ease']), where);
}

function group(name: string, motions: readonly Motion[], settings: GroupOptions | undefined): Motion {
  if (!Array.isArray(motions)) throw wrongType(`${name}: children`, 'an array of motions', motions);
  if (motions.length > MAX_NODES) finite(motions.length, `${name}: the number of children`, 0, MAX_NODES);
  const given = options(settings, name, TIMING_KEYS, GROUP_KEYS);
  const defaults = defaultsOf(given, name);
  const each = `${name}: each child`;
  const children = Array<MotionNode>(motions.length);
  for (let index = 0; index < children.length; index++) children[index] = nodeOf(motions[index], each);
  const sequential = name === 'sequence';
  return new Motion(
    new MotionNode(name, readTiming(given, name), undefined, { children, sequential, defaults }),
  );
}

/** A group of one child. */
function wrap(name: string, motion: Motion, given: TimingOptions, contents: Omit<Group, 'children'>): Motion {
  let timing = readTiming(given, name);
  let child = nodeOf(motion, `${name}: motion`);
  // A place or a negative delay is meant for the group around this one, which should not stand in its way.
  const { at, delay } = child.timing;
  const hasPlace = at !== undefined && timing.at === undefined;
  if (hasPlace || delay < 0) {
    timing = { ...timing, delay: timing.delay + delay, at: hasPlace ? at : timing.at };
    const inner = { ...child.timing, delay: 0, at: hasPlace ? undefined : at };
    child = new MotionNode(child.name, inner, child.step, child.group);
  }
  return new Motion(new MotionNode(name, timing, undefined, { children: [child], ...contents }));
}

/** Plays its children one after another: each one's delay counts from the end of the one before. */
export function sequence<Target>(
  children: readonly Motion<Target>[],
  options?: GroupOptions,
): Motion<Target> {
  return group('sequence', children, options);
}

/** Plays its children together: each one's delay counts from the group's start. */
export function parallel<Target>(
  children: readonly Motion<Target>[],
  options?: GroupOptions,
): Motion<Target> {
  return group('parallel', children, options);
}

/** Makes `motion` drive `target`, whatever the rest is played on. */
export function on<Target extends object>(
  target: Target,
  motion: Motion<Target>,
  settings?: SpreadOptions & TimingOptions,
): Motion {
  if (!isObject(target)) throw wrongType('on: target', 'an object', target);
  const given = options(settings, 'on', [...SPREAD_KEYS, ...TIMING_KEYS]);
  return wrap('on', motion, given, { target: innerTarget(target), spread: copySpread(given) });
}

/**
 * An entrance: plays each step of `motion` from its full effect to none, with the same timing. Until a step starts, it
 * holds its full effect.
 */
export function from<Target>(motion: Motion<Target>, settings?: GroupOptions): Motion<Target> {
  const given = options(settings, 'from', TIMING_KEYS, GROUP_KEYS);
  return wrap('from', motion, given, { inverts: true, defaults: defaultsOf(given, 'from') });
}

export const WAIT: StepType<number> = {
  name: 'wait',
  value: ['ms', { form: 'number', check: (ms, name) => finite(ms, name, 0) }],
  duration: ({ value }) => value,
  lower: () => [],
};

/** Lets `ms` pass. */
export function wait(ms: number, options?: TimingOptions): Motion {
  return stepMotion(WAIT, ms, options);
}

function checkLabelName(value: unknown, name: string): string {
  if (value === '<') throw outOfRange(name, 'other than "<", which stands for the child before', value);
  return text(value, name);
}

export const LABEL: StepType<string> = {
  name: 'label',
  value: ['name', { form: 'string', check: checkLabelName }],
  instant: true,
  labels: true,
  lower: () => [],
};

/** Names an instant, for `at`, `seek`, `playTo` and `onLabel`. It takes no time. */
export function label(name: string, options?: Pick<TimingOptions, 'delay' | 'at'>): Motion {
  return stepMotion(LABEL, name, options);
}

type Callback = (count: number) => void;

export const CALL: StepType<Callback> = {
  name: 'call',
  value: ['callback', { form: 'function', check: (callback, name) => callable(callback as Callback, name) }],
  duration: () => 0,
  lower: ({ value: callback }) => [
    { name: 'call', params: [], markers: [{ time: 0, fire: ({ count }) => callback(count) }] },
  ],
};

/** Calls `callback` when playback crosses this point, once an update, with the number of crossings. */
export function call(callback: (count: number) => void, options?: TimingOptions): Motion {
  return stepMotion(CALL, callback, options);
}
