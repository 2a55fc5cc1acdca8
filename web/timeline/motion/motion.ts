import { wrongType } from '../../runtime/checks.js';
import type { MotionNode } from './node.js';

/** A description of what happens over time, playable any number of times on any targets. */
export class Motion {
  /** Keeps the type distinct from other objects. */
  declare private readonly brand: never;
  /** @internal It is behind a function, since state libraries wrap objects in proxies but leave functions alone. */
  readonly node: () => MotionNode;

  /** @internal */
  constructor(node: MotionNode) {
    this.node = () => node;
  }
}

/** @internal */
export function nodeOf(motion: unknown, name: string): MotionNode {
  if (motion instanceof Motion) return motion.node();
  throw wrongType(name, 'a motion, such as translate(…) or sequence([…])', motion);
}
