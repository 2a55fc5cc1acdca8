// `valuesTo` and `set`: nested goals are lowered to one operation for each property in them.
import { isList, isObject, isTypedArray } from '../runtime/checks.js';
import {
  type ByInstance,
  type Motion,
  type Param,
  type Step,
  type StepContext,
  type StepType,
  type TimingOptions,
  firstMember,
  stepMotion,
} from '../timeline/extend.js';
import type { Holder } from './access.js';
import { type Goal, GoalCopier, type Goals, GoalsArgument, NUMBER } from './goals.js';
import { type PropertyOperation, propertyFamily } from './property-family.js';
import { encode, isMixable } from './property-output.js';
import { countMembers, holdersOf } from './targets.js';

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
  private readonly member: object;
  private readonly copier: GoalCopier;

  constructor(
    private readonly step: Step<Goals>,
    private readonly context: StepContext,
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
  private lowerGoal(goal: Goal, holders: unknown[]): PropertyOperation[] {
    const { name, assigns } = this;
    const { path, value } = goal;
    const [found] = holders;
    // A typed array holds a goal for each item of a list, or else one for each instance.
    const isItems = !assigns && isTypedArray(value) && isObject(found);
    const parts = goal.parts ?? (isItems ? this.copier.split(value as unknown as Holder, path) : undefined);
    const fits = isObject(found) && (!isList(value) || found.length === value.length);
    if (!parts || (assigns && path.length > 0 && !fits)) {
      const family = propertyFamily(path, assigns && typeof found !== 'number');
      return [{ name, family, params: this.paramsOf(goal), changes: 1, goal: true, blends: !assigns, value }];
    }
    const allExist =
      fits && parts.every((part) => keyOf(part) in found && (!assigns || isMixable(part.value)));
    const takenOver = allExist && this.offer(parts, holders);
    if (takenOver) return [takenOver];
    return parts.flatMap((part) => {
      const key = keyOf(part);
      const inner = holders.flatMap((holder) => holdersOf(holder, key));
      return this.lowerGoal(
        part,
        inner.map((holder) => (holder as Holder | undefined)?.[key]),
      );
    });
  }

  /** Lets the families of the motion's other steps take over the goals for what they write. */
  private offer(parts: readonly Goal[], holders: unknown[]): PropertyOperation | undefined {
    const goalsFor = (letters: string) => {
      const keys = [...letters];
      if (!parts.every((part) => keys.includes(keyOf(part)))) return undefined;
      return keys.map((key) => {
        const part = parts.find((part) => keyOf(part) === key);
        return part && !part.parts ? this.paramsOf(part)[0] : undefined;
      });
    };
    for (const family of this.context.families) {
      const own = family.takeOver?.(this.member, holders, goalsFor);
      if (own) return { name: this.name, family, changes: 1, goal: true, ...own };
    }
    return undefined;
  }

  private paramsOf({ path, value }: Goal): Param[] {
    return this.assigns ? [encode(value)] : NUMBER.lower(value as number, `${this.name}: ${path.join('.')}`);
  }
}

const keyOf = ({ path }: Goal) => path[path.length - 1];

/** Until a step is lowered, it is not known which properties it drives, but only how many objects. */
const ANY_PROPERTY = { count: countMembers };

const VALUES_TO: StepType<Goals> = {
  name: 'valuesTo',
  family: ANY_PROPERTY,
  value: ['goals', /* @__PURE__ */ new GoalsArgument('valuesTo', false)],
  readsTarget: true,
  traits: () => ({ goal: true }),
  lower: (step, context) => new GoalLowering(step, context, false).lower(),
};

/**
 * Blends any nested numbers of the target to `goals`, from whatever they are:
 * `valuesTo({ material: { opacity: 0 } })`. Each number may be a function `(index, count) => number`.
 */
export function valuesTo<Target>(
  goals: GoalsFor<Target> | ValueGoals,
  timing?: TimingOptions,
): Motion<Target> {
  return stepMotion(VALUES_TO, goals, timing);
}

const SET: StepType<Goals> = {
  name: 'set',
  family: ANY_PROPERTY,
  value: ['goals', /* @__PURE__ */ new GoalsArgument('set', true)],
  instant: true,
  readsTarget: true,
  traits: () => ({ goal: true }),
  lower: (step, context) => new GoalLowering(step, context, true).lower(),
};

/** Assigns any nested values when playback reaches it, and puts the old ones back when it goes before it. */
export function set(values: object, timing?: Pick<TimingOptions, 'delay' | 'at'>): Motion {
  return stepMotion(SET, values, timing);
}
