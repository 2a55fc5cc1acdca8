import { finite, isObject, outOfRange, whole, wrongType } from '../runtime/checks.js';
import {
  type Amount,
  AmountType,
  INSTANCES,
  type GoalOptions,
  type Motion,
  type Param,
  type StepContext,
  type StepFamily,
  type StepType,
  type Track,
  isInstances,
  goalTraits,
  lowerGoal,
  readComponents,
  stepMotion,
  suggestAdapter,
} from '../timeline/extend.js';
import { attachToField } from './block-output.js';
import { srgbToLinear } from './color-spaces.js';
import { readCssColor } from './css-color.js';
import { Kind } from './generated.js';
import { outputAt } from './value-output.js';
import { ColorOutput, TintOutput, type Tinted, isRgb, stopColorRivals } from './color-outputs.js';
import type { Holder } from './access.js';
import { isDisplayObject } from './hosts.js';
import { materialsBeneath } from './materials.js';
import { type Lookup, UNSWAPPED, lookupIn } from './swaps.js';
import { attachToMembers, countMembers, holdersOf } from './targets.js';

/** CSS text or 0xRRGGBB, in sRGB; or `{ r, g, b }` or three numbers, in linear light. */
export type ColorValue =
  string | number | readonly number[] | { readonly r: number; readonly g: number; readonly b: number };

const COLORS = 'a CSS colour (a name, hex, or a function such as rgb() or oklch()), 0xRRGGBB or { r, g, b }';

export const COLOR = /* @__PURE__ */ new AmountType<ColorValue>({
  form: 'color',
  width: 3,
  strides: [3],
  keys: ['r', 'g', 'b'],
  read(value, name, out, at) {
    if (isObject(value)) {
      readComponents(value, name, 'rgb', out, at);
      for (let part = 0; part < 3; part++) finite(out[at + part], name, 0);
      return;
    }
    const isText = typeof value === 'string';
    const channels = isText ? readCssColor(value) : undefined;
    const packed = channels ? 0 : value;
    if (typeof packed !== 'number') throw (isText ? outOfRange : wrongType)(name, COLORS, value);
    whole(packed, name, 0, 0xffffff);
    for (let part = 0; part < 3; part++)
      out[at + part] = channels ? channels[part] : srgbToLinear(((packed >> (16 - 8 * part)) & 255) / 255);
  },
});

/** A PixiJS mesh has a `material` and a particle a `color`, but neither is what it is coloured by. */
function isTinted(member: Holder): boolean {
  return (
    typeof member.tint === 'number' && (isDisplayObject(member) || !(member.material || isRgb(member.color)))
  );
}

/** The colours that `colorTo` drives on a member, not yet checked. A tinted object stands for its tint. */
function colorsOf(member: Holder, lookup: Lookup): unknown[] {
  if (isTinted(member)) return [member];
  const colorOf = (holder: unknown) =>
    isRgb(holder) || !isObject(holder) ? holder : lookup.read(holder, 'color');
  const own = holdersOf(lookup.read(member, 'material') ?? member, 'color').map(colorOf);
  if (own[0] !== undefined || lookup.read(member, 'material')) return own;
  const beneath = materialsBeneath(member, lookup).map(colorOf).filter(isRgb);
  return beneath.length ? beneath : own;
}

function attachColors(track: Track, lookup: Lookup): void {
  const { target, scheduler } = track;
  if (isInstances(target)) return attachToField(track, target[INSTANCES].colors(), Kind.ColorBlock, 'color');
  attachToMembers(track, (given, where, join) => {
    const member = given as Holder;
    if (isTinted(member)) {
      const output = outputAt(member) ?? new TintOutput(scheduler, given as Tinted, undefined, Kind.Color);
      output.reachThrough(member);
      return join(output);
    }
    for (const color of colorsOf(member, lookup)) {
      if (!isRgb(color)) {
        const name = `colorTo: ${member.material ? 'material.' : ''}color of ${where}`;
        throw suggestAdapter(
          wrongType(name, member.material ? '{ r, g, b }' : COLOR_OR_OTHERS, color),
          member,
        );
      }
      join(outputAt(color) ?? new ColorOutput(scheduler, color, undefined, Kind.Color));
    }
  });
}

const COLOR_OR_OTHERS = '{ r, g, b }, unless that has a tint, or coloured materials beneath it';
const COLOR_KEYS = ['material', 'color', 'children'];

const colorFamily: StepFamily = {
  count: countMembers,
  commit: stopColorRivals,
  attach: (track) => attachColors(track, UNSWAPPED),
  takeOver(member, holders, goalsFor, context) {
    const params = goalsFor('rgb');
    if (!params || params.includes(undefined)) return;
    const colors = colorsOf(member as Holder, lookupIn(context, COLOR_KEYS));
    const same = colors.length === holders.length && colors.every((color, at) => color === holders[at]);
    if (same) return { family: colorFamilyIn(context), params: params as Param[] };
  },
};

function colorFamilyIn(context: StepContext): StepFamily {
  const lookup = lookupIn(context, COLOR_KEYS);
  if (lookup === UNSWAPPED) return colorFamily;
  return lookup.family('color', () => ({ ...colorFamily, attach: (track) => attachColors(track, lookup) }));
}

export const COLOR_TO: StepType<Amount<ColorValue>, GoalOptions<Amount<ColorValue>>> = {
  name: 'colorTo',
  chasable: true,
  family: colorFamily,
  value: ['color', COLOR],
  options: { from: COLOR },
  traits: goalTraits,
  lower: (step, context) =>
    lowerGoal(step, (color, name) => [
      {
        name: 'colorTo',
        family: colorFamilyIn(context),
        params: COLOR.lower(color, name),
        changes: 1,
        goal: true,
      },
    ]),
};

/**
 * Blends to `color` in OKLab, from whatever the colour is. It drives `material.color`, the colours of
 * `instances(mesh)`, `points(cloud)` or `attribute(…)`, the `color` of a material or a light, a `Color` itself, a PixiJS `tint`, or else
 * every material beneath a model. Alpha in CSS text is ignored.
 */
export function colorTo(color: Amount<ColorValue>, settings?: GoalOptions<Amount<ColorValue>>): Motion {
  return stepMotion(COLOR_TO, color, settings);
}
