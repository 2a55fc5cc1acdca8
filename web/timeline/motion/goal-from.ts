// The `from` option of goal steps.
import type { Operation, Step, StepTraits } from './step.js';
import type { TimingOptions } from './timing.js';

/** The options of a step that blends to a goal, such as `scaleTo` or `colorTo`. */
export interface GoalOptions<Value> extends TimingOptions {
  /** Where it starts. Until then it holds this, unless an earlier step of its play drives the same thing. */
  from?: Value;
}

export function goalTraits({ options }: { readonly options: object }): StepTraits {
  return { goal: true, jumps: 'from' in options };
}

/** The same goal, reached at once. */
function jumpTo<Op extends Operation>(operation: Op): Op {
  const { refit } = operation;
  return { ...operation, jumps: true, pinned: true, refit: refit && (() => jumpTo(refit())) };
}

/** Lowers a goal step, after a jump to its `from` if it has one. `name` is what errors call the value. */
export function lowerGoal<Value, Op extends Operation>(
  { type, value, options: { from } }: Step<Value, { readonly from?: Value }>,
  lower: (value: Value, name: string) => readonly Op[],
): readonly Op[] {
  const operations = lower(value, `${type.name}: ${type.value?.[0]}`);
  return from === undefined ? operations : [...lower(from, `${type.name}: from`).map(jumpTo), ...operations];
}
