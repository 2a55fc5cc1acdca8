import { isObject, options } from '../../runtime/checks.js';
import type { Argument } from './arguments.js';
import { Motion } from './motion.js';
import { Holds, MotionNode } from './node.js';
import type { Step, StepType } from './step.js';
import { TIMING_KEYS, type TimingOptions, readTiming } from './timing.js';

const INSTANT_KEYS = ['delay', 'at'];
const NO_OPTIONS = {};

/** As in `moveTo({ x: 1, duration: 300 })`. It is no error, since any object with an x will do for a vector. */
function hasStrayTiming(value: unknown, checked: unknown, given: TimingOptions): boolean {
  if (!isObject(value) || !isObject(checked)) return false;
  if (!('x' in checked || 'y' in checked || 'z' in checked)) return false;
  const isStray = (key: string) => key in value && !(key in checked) && !(key in given);
  return isStray('duration') || isStray('ease') || isStray('delay');
}

/** Checks a builder's arguments by its type, and makes the motion that plays that one step. */
export function stepMotion<Value, Options>(
  type: StepType<Value, Options>,
  value: unknown,
  settings: (Options & TimingOptions) | undefined,
): Motion {
  const { name } = type;
  const kinds = (type.options ?? NO_OPTIONS) as Record<string, Argument<unknown>>;
  const given = options(settings, name, type.instant ? INSTANT_KEYS : TIMING_KEYS, kinds);
  const checkedValue = type.value ? type.value[1].check(value, `${name}: ${type.value[0]}`) : value;
  const checked: Record<string, unknown> = {};
  for (const key in kinds) {
    const option = (given as Record<string, unknown>)[key];
    if (option !== undefined) checked[key] = kinds[key].check(option, `${name}: ${key}`);
  }
  const step: Step<Value, Options> = { type, value: checkedValue as Value, options: checked as Options };
  type.check?.(step);
  const node = new MotionNode(name, readTiming(given, name), step as Step);
  if (hasStrayTiming(value, checkedValue, given)) node.holds |= Holds.StrayTiming;
  return new Motion(node);
}
