// `valuesTo` and `set`: nested goals are lowered to one operation for each property in them.
import { isList, isObject, isTypedArray } from '../runtime/checks.js';
import {
  type ByInstance,
  type GoalOptions,
  type Motion,
  type Param,
  type Step,
  type StepContext,
  type StepType,
  type TimingOptions,
  firstMember,
  goalTraits,
  isInstances,
  lowerGoal,
  stepMotion,
} from '../timeline/extend.js';
import type { Holder } from './access.js';
import { isRgb } from './color-outputs.js';
import { COLOR } from './color-to.js';
import { type Goal, GoalCopier, type Goals, GoalsArgument, NUMBER } from './goals.js';
import { type PropertyOperation, propertyFamily } from './property-family.js';
import { encode, isMixable } from './property-output.js';
import { SWAPS, Swaps, lookupIn } from './swaps.js';
import { countMembers, holdersOf, membersOf } from './targets.js';

/** Goals, nested as the target's properties are: numbers, functions, lists, or values such as a `Vector3`. */
export type ValueGoals = { readonly [key: string]: number | ByInstance<number> | ValueGoals } | object;

/** The goals that editors offer for a target: its numbers, and whatever holds more. A list stands for its items. */
type GoalsFor<Target> = Target extends readonly (infer Item extends object)[]
  ? GoalsFor<Item>
  : {
      readonly [Key in keyof Target as KeyOfGoal<Key, NonNullable<Target[Key]>>]?: NonNullable<
        Target[Key]
      > extends number
        ? number | ByInstance<number>
        : GoalsFor<NonNullable<Target[Key]>>;
    };

type KeyOfGoal<Key, Value> = Value extends (...args: never) => unknown
  ? never
  : Value extends number | object
    ? Key
    : never;

/** Lowers one step for one target, going by the target's first member. */
class GoalLowering {
  private readonly name: string;
  protected readonly member: object;
  private readonly copier: GoalCopier;

  constructor(
    private readonly step: Step<Goals>,
    protected readonly context: StepContext,
    private readonly assigns: boolean,
  ) {
    this.name = step.type.name;
    this.member = firstMember(context.target) as object;
    this.copier = new GoalCopier(this.name, assigns, step.value.room);
  }

  lower(): PropertyOperation[] {
    return this.lowerGoal(this.step.value, [this.member]);
  }

  /** `holders` are what the member has at the goal's path: several, if that leads through an array such as its materials. */
  protected lowerGoal(goal: Goal, holders: unknown[]): PropertyOperation[] {
    const { assigns } = this;
    const { path, value } = goal;
    const [found] = holders;
    // A typed array holds a goal for each item of a list, or else one for each instance.
    const isItems = !assigns && isTypedArray(value) && isObject(found);
    const parts = goal.parts ?? (isItems ? this.copier.split(value as unknown as Holder, path) : undefined);
    const fits = isObject(found) && (!isList(value) || found.length === value.length);
    if (!parts || (assigns && path.length > 0 && !fits)) return [this.lowerWhole(goal, found)];
    const allExist =
      fits && parts.every((part) => keyOf(part) in found && (!assigns || isMixable(part.value)));
    const takenOver = allExist && this.offer(parts, holders);
    if (takenOver) return [takenOver];
    return parts.flatMap((part) => this.lowerGoal(part, this.valuesAt(holders, keyOf(part))));
  }

  protected lowerWhole(goal: Goal, found: unknown): PropertyOperation {
    const { name, assigns } = this;
    const family = propertyFamily(
      goal.path,
      this.context,
      assigns && typeof found !== 'number' && !isInstances(this.member),
    );
    return {
      name,
      family,
      params: this.paramsOf(goal),
      changes: 1,
      goal: true,
      blends: !assigns,
      value: goal.value,
    };
  }

  /** What `holders` will have at `key` when the step starts. */
  protected valuesAt(holders: unknown[], key: string): unknown[] {
    const lookup = lookupIn(this.context, [key]);
    const inner = holders.flatMap((holder) => holdersOf(holder, key));
    return inner.map((holder) => (isObject(holder) ? lookup.read(holder, key) : undefined));
  }

  /** Lets the families of the motion's other steps take over the goals for what they write. */
  protected offer(parts: readonly Goal[], holders: unknown[]): PropertyOperation | undefined {
    const goalsFor = (letters: string) => {
      const keys = [...letters];
      if (!parts.every((part) => keys.includes(keyOf(part)))) return undefined;
      return keys.map((key) => {
        const part = parts.find((part) => keyOf(part) === key);
        return part && !part.parts ? this.paramsOf(part)[0] : undefined;
      });
    };
    for (const family of this.context.families) {
      const own = family.takeOver?.(this.member, holders, goalsFor, this.context);
      if (own) return { name: this.name, family, changes: 1, goal: true, ...own };
    }
    return undefined;
  }

  private paramsOf({ path, value }: Goal): Param[] {
    return this.assigns ? [encode(value)] : NUMBER.lower(value as number, `${this.name}: ${path.join('.')}`);
  }
}

/** What only `set` needs. */
class SetLowering extends GoalLowering {
  protected override lowerGoal(goal: Goal, holders: unknown[]): PropertyOperation[] {
    const { path, value, parts } = goal;
    const [found] = holders;
    if (typeof value === 'string' || typeof value === 'number') {
      if (isRgb(found)) return super.lowerGoal({ path, value, parts: colorParts(goal) }, holders);
      // Beside a colorTo, a tint is the colour that it drives.
      const offer = (color: unknown) => this.offer(colorParts({ path, value: color }), [this.member]);
      // It is tried with black first, since without a colorTo the text is for PixiJS to read.
      const takenOver = path.length === 1 && path[0] === 'tint' && offer(0) && offer(value);
      if (takenOver) return [takenOver];
    }
    // An Euler may be copied into plain angles, which have no order.
    if (parts && (value as Holder).isEuler && isObject(found) && !('order' in found))
      return super.lowerGoal(
        { path, value, parts: parts.filter((part) => keyOf(part) !== 'order') },
        holders,
      );
    return super.lowerGoal(goal, holders);
  }

  /** Tells the later steps of an object that it puts in place. */
  protected override lowerWhole(goal: Goal, found: unknown): PropertyOperation {
    const operation = super.lowerWhole(goal, found);
    const { shared, target } = this.context;
    if (!shared || !isObject(goal.value)) return operation;
    const key = keyOf(goal);
    const outer = goal.path
      .slice(0, -1)
      .reduce((values, step) => this.valuesAt(values, step), membersOf(target));
    if (!shared.has(SWAPS)) shared.set(SWAPS, new Swaps());
    const holders = outer.flatMap((holder) => holdersOf(holder, key)).filter(isObject);
    (shared.get(SWAPS) as Swaps).add(holders, key, goal.value);
    return operation;
  }
}

/** Goals for `r`, `g` and `b`, from colour text or 0xRRGGBB. */
function colorParts({ path, value }: Goal): Goal[] {
  const parts = COLOR.lower(value as string | number, `set: ${path.join('.')}`);
  return parts.map((part, index) => ({ path: [...path, 'rgb'[index]], value: part }));
}

const keyOf = ({ path }: Goal) => path[path.length - 1];

/** Until a step is lowered, it is not known which properties it drives, but only how many objects. */
const ANY_PROPERTY = { count: countMembers };

export const VALUES_TO: StepType<Goals, { from?: Goals }> = {
  name: 'valuesTo',
  chasable: true,
  family: ANY_PROPERTY,
  value: ['goals', /* @__PURE__ */ new GoalsArgument('valuesTo', false)],
  options: { from: /* @__PURE__ */ new GoalsArgument('valuesTo: from', false) },
  readsTarget: true,
  traits: goalTraits,
  lower: (step, context) =>
    lowerGoal(step, (value) => new GoalLowering({ ...step, value }, context, false).lower()),
};

/**
 * Blends any nested numbers of the target to `goals`, from whatever they are:
 * `valuesTo({ material: { opacity: 0 } })`. Each number may be a function `(index, count) => number`.
 */
export function valuesTo<Target>(
  goals: GoalsFor<Target> | ValueGoals,
  settings?: GoalOptions<GoalsFor<Target> | ValueGoals>,
): Motion<Target> {
  return stepMotion(VALUES_TO, goals, settings as TimingOptions);
}

export const SET: StepType<Goals> = {
  name: 'set',
  family: ANY_PROPERTY,
  value: ['goals', /* @__PURE__ */ new GoalsArgument('set', true)],
  instant: true,
  assigns: true,
  readsTarget: true,
  traits: () => ({ goal: true }),
  lower: (step, context) => new SetLowering(step, context, true).lower(),
};

/** Assigns any nested values when playback reaches it, and puts the old ones back when it goes before it. */
export function set(values: object, timing?: Pick<TimingOptions, 'delay' | 'at'>): Motion {
  return stepMotion(SET, values, timing);
}
