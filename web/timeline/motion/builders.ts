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
import { MotionNode } from './node.js';
import { stepMotion } from './step-motion.js';
import type { StepType } from './step.js';
import { TIMING_KEYS, type TimingOptions, readDefaults, readTiming } from './timing.js';

export interface GroupOptions extends TimingOptions {
  /** For the steps inside that name none. */
  defaults?: Pick<TimingOptions, 'duration' | 'ease'>;
}

const GROUP_KEYS = { defaults: true };

function group(name: string, motions: readonly Motion[], settings: GroupOptions | undefined): Motion {
  if (!Array.isArray(motions)) throw wrongType(`${name}: children`, 'an array of motions', motions);
  if (motions.length > MAX_NODES) finite(motions.length, `${name}: the number of children`, 0, MAX_NODES);
  const given = options(settings, name, TIMING_KEYS, GROUP_KEYS);
  let defaults;
  if (given.defaults !== undefined) {
    const where = `${name}: defaults`;
    defaults = readDefaults(options(given.defaults, where, ['duration', 'ease']), where);
  }
  const each = `${name}: each child`;
  const children = Array<MotionNode>(motions.length);
  for (let index = 0; index < children.length; index++) children[index] = nodeOf(motions[index], each);
  const sequential = name === 'sequence';
  return new Motion(
    new MotionNode(name, readTiming(given, name), undefined, { children, sequential, defaults }),
  );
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
  let timing = readTiming(given, 'on');
  let child = nodeOf(motion, 'on: motion');
  // A place or a negative delay is meant for the group around this, which `on` should not stand in the way of.
  const { at, delay } = child.timing;
  const hasPlace = at !== undefined && timing.at === undefined;
  if (hasPlace || delay < 0) {
    timing = { ...timing, delay: timing.delay + delay, at: hasPlace ? at : timing.at };
    const inner = { ...child.timing, delay: 0, at: hasPlace ? undefined : at };
    child = new MotionNode(child.name, inner, child.step, child.group);
  }
  const contents = { children: [child], target: innerTarget(target), spread: copySpread(given) };
  return new Motion(new MotionNode('on', timing, undefined, contents));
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
