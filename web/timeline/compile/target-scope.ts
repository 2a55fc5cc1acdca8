import { MAX_INSTANCES, finite } from '../../runtime/checks.js';
import { type Selection, type SpreadOptions, isUniform, select } from '../instances/selection.js';
import type { Family, StepContext } from '../motion/step.js';

/** The target that some steps drive, and how they spread over its instances: the play's own, or those of an `on`. */
export class TargetScope implements StepContext {
  families: Family[] = [];
  /** All its instances play, and together. */
  readonly uniform: boolean;
  /** One for each number of instances that families find in the target; nearly always there is one. */
  private selections: readonly Selection[] | undefined = undefined;

  constructor(
    readonly target: object | undefined,
    private readonly spread: SpreadOptions,
  ) {
    this.uniform = isUniform(spread);
  }

  /** Checks the target, and chooses its instances: once, so that users' functions are called once for each. */
  select(family: Family, stepName: string): Selection {
    const { target, selections } = this;
    if (!target)
      throw new TypeError(`play: ${stepName} has no target: pass one to play, or use on(target, …)`);
    const count = finite(family.count(target, stepName), 'the number of instances', 0, MAX_INSTANCES);
    if (selections) for (const known of selections) if (known.count === count) return known;
    const selection = select(count, this.spread, target);
    this.selections = selections ? [...selections, selection] : [selection];
    return selection;
  }

  /** When the last selected instance ends, if each plays something that lasts `length`. */
  lastEnd(length: number): number {
    if (this.uniform || !this.selections) return length;
    return Math.max(...this.selections.map((selection) => selection.lastEnd(length)));
  }
}
