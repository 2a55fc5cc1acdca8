import { finite, isList, isObject, outOfRange, whole, wrongType } from '../runtime/checks.js';
import {
  type Amount,
  AmountType,
  INSTANCES,
  type InstancesTarget,
  type Motion,
  type Param,
  type StepFamily,
  type StepType,
  type TimingOptions,
  forEachBlock,
  readComponents,
  stepMotion,
} from '../timeline/extend.js';
import { srgbToLinear } from './color-spaces.js';
import { readCssColor } from './css-color.js';
import { Kind } from './generated.js';
import { outputAt } from './value-output.js';
import { ColorBlockOutput, ColorOutput, type Rgb, stopColorRivals } from './color-outputs.js';
import type { Holder } from './access.js';
import { attachToMembers, countMembers, holdersOf } from './targets.js';

/** CSS text or 0xRRGGBB, in sRGB; or `{ r, g, b }` or three numbers, in linear light. */
export type ColorValue =
  string | number | readonly number[] | { readonly r: number; readonly g: number; readonly b: number };

const COLORS = 'a CSS colour (a name, hex, or a function such as rgb() or oklch()), 0xRRGGBB or { r, g, b }';

const COLOR = /* @__PURE__ */ new AmountType<ColorValue>({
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

const isInstances = (target: unknown): target is InstancesTarget => INSTANCES in (target as object);

const isRgb = (value: unknown): value is Rgb =>
  isObject(value) && !isList(value) && [value.r, value.g, value.b].every(Number.isFinite);

function colorsOf(member: object): unknown[] {
  const holders = holdersOf((member as Holder).material ?? member, 'color');
  return holders.map((holder) => (isRgb(holder) ? holder : (holder as Holder | undefined)?.color));
}

const colorFamily: StepFamily = {
  count: (target) => (isInstances(target) ? target.count : countMembers(target)),
  commit: stopColorRivals,
  attach(track) {
    const { target, scheduler } = track;
    if (isInstances(target)) {
      const { colors } = target[INSTANCES];
      const { array } = colors;
      return forEachBlock(track.selection, (index, places) => {
        const output =
          outputAt<ColorBlockOutput>(array, index) ??
          new ColorBlockOutput(scheduler, array, index, Kind.ColorBlock);
        track.join(output);
        output.owner = colors;
        output.read();
        track.addLayer(output.stack, places);
      });
    }
    attachToMembers(track, (member, where, join) => {
      for (const color of colorsOf(member)) {
        if (!isRgb(color))
          throw wrongType(
            `colorTo: ${(member as Holder).material ? 'material.' : ''}color of ${where}`,
            '{ r, g, b }',
            color,
          );
        join(outputAt(color) ?? new ColorOutput(scheduler, color, undefined, Kind.Color));
      }
    });
  },
  takeOver(member, holders, goalsFor) {
    const params = goalsFor('rgb');
    const colors = colorsOf(member);
    const same = colors.length === holders.length && colors.every((color, at) => color === holders[at]);
    if (same && params && !params.includes(undefined)) return { params: params as Param[] };
  },
};

const COLOR_TO: StepType<Amount<ColorValue>> = {
  name: 'colorTo',
  family: colorFamily,
  value: ['color', COLOR],
  traits: () => ({ goal: true }),
  lower: ({ value }) => [
    {
      name: 'colorTo',
      family: colorFamily,
      params: COLOR.lower(value, 'colorTo: color'),
      changes: 1,
      goal: true,
    },
  ],
};

/**
 * Blends to `color` in OKLab, from whatever the colour is. It drives `material.color`, the colours of
 * `instances(mesh)`, the `color` of a material or a light, or a `Color` itself. Alpha in CSS text is ignored.
 */
export function colorTo(color: Amount<ColorValue>, timing?: TimingOptions): Motion {
  return stepMotion(COLOR_TO, color, timing);
}
