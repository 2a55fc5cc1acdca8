import { isObject, wrongType } from '../../runtime/checks.js';
import { type Marked, fromAnotherCopy } from '../../runtime/copies.js';
import { lengthOf } from './length.js';
import type { MotionNode } from './node.js';
import { NO_DEFAULTS } from './timing.js';

/**
 * A description of what happens over time, playable any number of times on any targets. `Target` only lets editors
 * complete the keys of `valuesTo`: any motion is accepted for any other.
 */
// eslint-disable-next-line @typescript-eslint/no-unused-vars
export class Motion<Target = unknown> {
  /** Keeps the type distinct from other objects. */
  declare private readonly brand: never;
  /** @internal It is behind a function, since state libraries wrap objects in proxies but leave functions alone. */
  readonly node: () => MotionNode;

  /** @internal */
  constructor(node: MotionNode) {
    this.node = () => node;
  }

  /** Its whole length in milliseconds, delay and repeats included; `undefined` where only a target can tell. */
  get duration(): number | undefined {
    const node = this.node();
    const length = lengthOf(node, NO_DEFAULTS);
    const { at, delay } = node.timing;
    const start = typeof at === 'number' ? at + delay : delay;
    return length === undefined ? undefined : Math.max(start, 0) + length;
  }

  /** @internal */
  get madeByTweenwarp(): Marked['madeByTweenwarp'] {
    return 'motion';
  }
}

/** @internal Whether it is a motion, of this copy of the package or of another. */
export function isMotion(value: unknown): boolean {
  return isObject(value) && value.madeByTweenwarp === 'motion';
}

export function nodeOf(motion: unknown, name: string): MotionNode {
  if (motion instanceof Motion) return motion.node();
  if (isMotion(motion)) throw fromAnotherCopy(name, 'motion');
  throw wrongType(name, 'a motion, such as translate(…) or sequence([…])', motion);
}
