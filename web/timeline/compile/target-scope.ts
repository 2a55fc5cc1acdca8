import { MAX_INSTANCES, finite } from '../../runtime/checks.js';
import type { Scheduled } from './schedule.js';
import { Selection, type SpreadOptions } from '../instances/selection.js';
import type { StepFamily } from '../motion/step.js';

/** The target that some steps drive: the play's own, or that of an `on`. */
export class TargetScope {
  /** All its instances play, and together. */
  readonly plain: boolean;
  /** Where its instances' own times begin: inside which group that bends time, and when in that group's time. */
  group?: Scheduled;
  start = 0;
  private readonly selections: Selection[] = [];

  constructor(
    readonly target: object | undefined,
    private readonly spread: SpreadOptions,
  ) {
    this.plain = !spread.stagger && spread.stretch === undefined && spread.only === undefined;
  }

  /** Checks the target, and chooses its instances: once, so that users' functions are called once for each. */
  select(family: StepFamily, stepName: string): Selection {
    const { target, selections } = this;
    if (!target)
      throw new TypeError(`play: ${stepName} has no target: pass one to play, or use on(target, …)`);
    const count = finite(family.count(target, stepName), 'the number of instances', 0, MAX_INSTANCES);
    let selection = selections.find((selection) => selection.count === count);
    if (!selection) selections.push((selection = new Selection(count, this.spread)));
    return selection;
  }

  /** When the last selected instance ends. */
  lastEnd(length: number): number {
    const ends = this.selections.map((selection) => selection.lastEnd(length));
    return ends.length ? Math.max(...ends) : length;
  }
}
