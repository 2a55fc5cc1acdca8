// The builders that drive no target of their own: groups, waits and markers.
import { MAX_NODES, callable, finite, isObject, options, wrongType } from '../../runtime/checks.js';
import { Motion } from './motion.js';
import { SPREAD_KEYS, type SpreadOptions } from '../instances/selection.js';
import type { Step } from './step.js';
import { TIMING_KEYS, type TimingOptions, readDefaults, readTiming } from './timing.js';

export interface GroupOptions extends TimingOptions {
  /** For the steps inside that name none. */
  defaults?: Pick<TimingOptions, 'duration' | 'ease'>;
}

/** Checks the options of a step that takes `keys` beside the timing options. */
export function stepOptions<T extends TimingOptions>(
  given: T | undefined,
  name: string,
  keys: string[] = [],
): T {
  return options(given, name, [...keys, ...TIMING_KEYS]);
}

/** The motion that plays one step. */
export function stepMotion(step: Step, timing: TimingOptions): Motion {
  return new Motion(step.name, readTiming(timing, step.name), { step });
}

function group(name: string, children: readonly Motion[], given: GroupOptions | undefined): Motion {
  if (!Array.isArray(children)) throw wrongType(`${name}: children`, 'an array of motions', children);
  finite(children.length, `${name}: the number of children`, 0, MAX_NODES);
  const settings = stepOptions(given, name, ['defaults']);
  const where = `${name}: defaults`;
  const defaults =
    settings.defaults === undefined
      ? undefined
      : readDefaults(options(settings.defaults, where, ['duration', 'ease']), where);
  return new Motion(name, readTiming(settings, name), {
    children: [...children],
    sequential: name === 'sequence',
    defaults,
  });
}

/** Plays its children one after another: each one's delay counts from the end of the one before. */
export function sequence(children: readonly Motion[], options?: GroupOptions): Motion {
  return group('sequence', children, options);
}

/** Plays its children together: each one's delay counts from the group's start. */
export function parallel(children: readonly Motion[], options?: GroupOptions): Motion {
  return group('parallel', children, options);
}

/** Lets `ms` pass. */
export function wait(ms: number, options?: TimingOptions): Motion {
  return stepMotion({ name: 'wait', duration: finite(ms, 'wait: ms', 0) }, stepOptions(options, 'wait'));
}

/** Calls `callback` when playback crosses this point, once an update, with the number of crossings. */
export function call(callback: (count: number) => void, options?: TimingOptions): Motion {
  callable(callback, 'call: callback');
  const markers = [{ time: 0, fire: (count: number) => callback(count) }];
  return stepMotion({ name: 'call', duration: 0, markers }, stepOptions(options, 'call'));
}

/** Makes `motion` drive `target`, whatever the rest is played on. */
export function on(target: object, motion: Motion, settings?: SpreadOptions & TimingOptions): Motion {
  if (!isObject(target)) throw wrongType('on: target', 'an object', target);
  const given = stepOptions(settings, 'on', SPREAD_KEYS);
  const { stagger, stretch, only } = given;
  const timing = readTiming(given, 'on');
  // A negative delay is meant for the sequence around this, which `on` should not stand in the way of.
  if (motion instanceof Motion && motion.timing.delay < 0) {
    timing.delay += motion.timing.delay;
    motion = new Motion(motion.name, { ...motion.timing, delay: 0 }, motion.contents);
  }
  return new Motion('on', timing, { children: [motion], target, stagger, stretch, only });
}
