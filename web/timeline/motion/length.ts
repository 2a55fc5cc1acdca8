// How long a motion lasts, as far as that can be told without a target.
import { isSpreadInTime } from '../instances/selection.js';
import { layOut } from './layout.js';
import { type Group, type MotionNode, ownDuration } from './node.js';
import { type Defaults, NO_DEFAULTS, inherit, stepDuration, totalOf } from './timing.js';

/** All its runs, without its delay. */
export function lengthOf(node: MotionNode, defaults: Defaults): number | undefined {
  if (node.endless) return Infinity;
  if (defaults === NO_DEFAULTS && node.total !== undefined) return node.total;
  const duration = node.timing.duration ?? runLength(node, defaults);
  return duration === undefined ? undefined : totalOf(node.timing, duration, node.name);
}

function runLength({ name, timing, step, group }: MotionNode, defaults: Defaults): number | undefined {
  if (step) return step.type.timedByTarget ? undefined : stepDuration(timing, ownDuration(step), defaults);
  const { spread, defaults: own } = group as Group;
  if (isSpreadInTime(spread)) return undefined;
  const inside = inherit(defaults, own);
  return layOut(name, group as Group, (child) => lengthOf(child, inside));
}
