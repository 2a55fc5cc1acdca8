// `fadeTo` is lowered to ordinary goals for `opacity` or `alpha`, on the same outputs as `valuesTo`.
import { finite, isObject, isTypedArray, wrongType } from '../runtime/checks.js';
import {
  type Amount,
  AmountType,
  type ByInstance,
  type GoalOptions,
  INSTANCES,
  type InstancesTarget,
  type Motion,
  type StepContext,
  type StepFamily,
  type StepType,
  goalTraits,
  isInstances,
  lowerGoal,
  stepMotion,
  suggestAdapter,
  unsuited,
} from '../timeline/extend.js';
import type { Holder } from './access.js';
import { attachToField } from './block-output.js';
import { Kind } from './generated.js';
import { childrenOf, materialsBeneath } from './materials.js';
import { type PropertyOperation, attachToPath, propertyFamily } from './property-family.js';
import { type PropertyOutput, shieldNumbers } from './property-output.js';
import { type Lookup, lookupIn } from './swaps.js';
import { attachToMembers, countMembers, holdersOf, membersOf } from './targets.js';
import { needTransparency } from './transparency.js';
import type { Watcher } from './value-output.js';

const OPACITY = /* @__PURE__ */ new AmountType<number>({
  form: 'number',
  width: 1,
  strides: [1],
  read: (value, name, out, at) => (out[at] = finite(value, name, 0, 1)),
});

/** What is known of a material that has been faded. It outlives the play, since the next one fades it back. */
class Fade implements Watcher {
  /** The opacity at which the latest fade counts it as fully there. */
  full = 1;

  constructor(
    private readonly material: Holder,
    readonly firstOpacity: number,
  ) {}

  update(): boolean {
    const { material } = this;
    return needTransparency(material, this, (material.opacity as number) < this.full);
  }
}

const fades = /* @__PURE__ */ new WeakMap<object, Fade>();

/** The opacity that counts as 1 for a material in a model. */
function fullOpacityOf(material: Holder): number {
  return fades.get(material)?.firstOpacity ?? ((material.opacity as number) || 1);
}

function watch(output: PropertyOutput, full: number): void {
  const { holder } = output;
  if (output.key !== 'opacity') return;
  const fade = fades.get(holder) ?? new Fade(holder, fullOpacityOf(holder));
  fades.set(holder, fade);
  fade.full = full;
  output.watcher = fade;
}

const OWN_OPACITY = ['opacity'];
const OWN_ALPHA = ['alpha'];
const MATERIAL_OPACITY = ['material', 'opacity'];

/** Where a member has its opacity, if the goal is absolute for it. */
function pathOf(member: Holder, lookup: Lookup): string[] | undefined {
  if (typeof member.opacity === 'number') return OWN_OPACITY;
  if (typeof member.alpha === 'number' && !member.isObject3D) return OWN_ALPHA;
  if (lookup.read(member, 'material') && !childrenOf(member, lookup).length) return MATERIAL_OPACITY;
}

/** An object with an opacity, the path to that, and the opacity that a goal of 1 stands for. */
type Part = readonly [holder: Holder, path: string[], full: number];

function partsOf(member: Holder, lookup: Lookup): Part[] {
  const path = pathOf(member, lookup);
  if (!path) {
    const materials = materialsBeneath(member, lookup).filter(({ opacity }) => typeof opacity === 'number');
    return materials.map((material) => [material, OWN_OPACITY, fullOpacityOf(material)]);
  }
  if (path !== MATERIAL_OPACITY) return [[member, path, 1]];
  const materials = holdersOf(lookup.read(member, 'material'), 'opacity') as Holder[];
  return materials.map((material) => [material, OWN_OPACITY, 1]);
}

const TARGETS = 'a material, an object with a material at or beneath it, or a PixiJS object';

/** It drives the parts whose full opacity is `full`, so that they can share one goal. */
function partsFamily(full: number, lookup: Lookup): StepFamily {
  return lookup.family(`fade ${full}`, () => ({
    count: countMembers,
    aroundOnUpdate: shieldNumbers,
    attach(track, operations) {
      // A shared material belongs to the first member that has it, whichever family that leads to.
      const met = new Set<object>();
      attachToMembers(track, (member, where, join) => {
        const parts = partsOf(member as Holder, lookup);
        if (!parts.length) throw suggestAdapter(wrongType(`fadeTo: ${where}`, TARGETS, member), member);
        for (const [holder, path, own] of parts) {
          if (own === full && !met.has(holder))
            attachToPath({ track, operations, path, lookup, where, join }, holder);
          met.add(holder);
        }
      });
    },
  }));
}

const instancesFamily: StepFamily = {
  count: countMembers,
  attach(track) {
    const parts = (track.target as InstancesTarget)[INSTANCES];
    if (!parts.opacities) throw unsuited('fadeTo', parts, 'use valuesTo({ w }), or points(cloud)');
    attachToField(track, parts.opacities(), Kind.NumberBlock, 'opacity');
  },
};

function scaled(amount: Amount<number>, factor: number): Amount<number> {
  if (factor === 1) return amount;
  if (isTypedArray(amount)) return Float64Array.from(amount, (opacity) => opacity * factor);
  return typeof amount === 'number' ? amount * factor : (index, count) => amount(index, count) * factor;
}

/** Several operations read the function, which is to be called only once for each object. */
function calledOnce(opacityOf: ByInstance<number>, name: string): ByInstance<number> {
  const known: number[] = [];
  return (index, count) => (known[index] ??= finite(opacityOf(index, count), name, 0, 1));
}

function lowerFade(value: Amount<number>, name: string, context: StepContext): PropertyOperation[] {
  const lookup = lookupIn(context, ['material', 'children']);
  const members = membersOf(context.target).filter(isObject);
  const amount =
    typeof value === 'function' && !isInstances(context.target) ? calledOnce(value, name) : value;
  const operation = (family: StepFamily, full: number): PropertyOperation => ({
    name: 'fadeTo',
    family,
    params: OPACITY.lower(scaled(amount, full), name),
    changes: 1,
    goal: true,
    blends: true,
    equip: (output) => watch(output, full),
  });
  if (isInstances(context.target)) return [operation(instancesFamily, 1)];
  // With one path for all, it shares a track with `set` and `valuesTo`, and so keeps its place among them.
  const path = members.length > 0 && pathOf(members[0], lookup);
  if (path && members.every((member) => pathOf(member, lookup) === path))
    return [operation(propertyFamily(path, context), 1)];
  const fulls = new Set(members.flatMap((member) => partsOf(member, lookup).map(([, , full]) => full)));
  // Something has to be attached, so that a target with nothing to fade is refused.
  if (!fulls.size) fulls.add(1);
  return [...fulls].map((full) => operation(partsFamily(full, lookup), full));
}

export const FADE_TO: StepType<Amount<number>, GoalOptions<Amount<number>>> = {
  name: 'fadeTo',
  chasable: true,
  family: { count: countMembers },
  value: ['opacity', OPACITY],
  options: { from: OPACITY },
  readsTarget: true,
  traits: goalTraits,
  lower: (step, context) => lowerGoal(step, (opacity, name) => lowerFade(opacity, name, context)),
};

/**
 * Fades a material, a mesh, a PixiJS object, or each of `instances(mesh)` or `points(cloud)` to `opacity`, from 0 to 1. On an object with children it fades every
 * material at or beneath it, and 1 stands for each one's own opacity. `transparent` is on for as long as it is needed.
 */
export function fadeTo(opacity: Amount<number>, settings?: GoalOptions<Amount<number>>): Motion {
  return stepMotion(FADE_TO, opacity, settings);
}
