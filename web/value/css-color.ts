// Reads the absolute colours of CSS Color 4. Tweens need only the older forms, so those are in runtime/colors.ts.
import { parseColor } from '../runtime/colors.js';
import { PREDEFINED_SPACES, type ToLinearSrgb, fromLab, fromOklab, srgbToLinear } from './color-spaces.js';

/** By the units that a part may have, what one of each is worth. */
type Units = Record<string, number>;

interface ColorFunction {
  units: Units[];
  convert: ToLinearSrgb;
}

const HUE: Units = { '': 1, deg: 1, grad: 0.9, rad: 57.29577951308232, turn: 360 };
/** A number, or a percentage of `full`. */
const outOf = (full: number): Units => ({ '': 1, '%': full / 100 });

const clamp = (value: number, most: number) => Math.min(Math.max(value, 0), most);

function fromOlderForm(text: string): number[] | undefined {
  return parseColor(text)
    ?.slice(0, 3)
    .map((part) => srgbToLinear(part / 255));
}

function fromHwb([hue, whiteness, blackness]: number[]): number[] {
  const [white, black] = [whiteness, blackness].map((percent) => Math.max(percent / 100, 0));
  const sum = white + black;
  const pure = parseColor(`hsl(${hue % 360} 100% 50%)`) as number[];
  // Once white and black leave no room for the hue, their ratio makes a grey.
  return pure
    .slice(0, 3)
    .map((part) => srgbToLinear(sum >= 1 ? white / sum : white + (1 - sum) * (part / 255)));
}

/** `lightest` is the lightness of white, and `reach` is what 100% means for a and b. */
function rectangular(convert: ToLinearSrgb, lightest: number, reach: number): ColorFunction {
  return {
    units: [outOf(lightest), outOf(reach), outOf(reach)],
    convert: ([lightness, a, b]) => convert([clamp(lightness, lightest), a, b]),
  };
}

/** The same, with chroma and hue for a and b. */
function polar(convert: ToLinearSrgb, lightest: number, reach: number): ColorFunction {
  return {
    units: [outOf(lightest), outOf(reach), HUE],
    convert([lightness, chroma, hue]) {
      const [radius, angle] = [Math.max(chroma, 0), (hue * Math.PI) / 180];
      return convert([clamp(lightness, lightest), radius * Math.cos(angle), radius * Math.sin(angle)]);
    },
  };
}

function functionNamed(name: string): ColorFunction | undefined {
  if (name === 'hwb') return { units: [HUE, outOf(100), outOf(100)], convert: fromHwb };
  if (name === 'lab') return rectangular(fromLab, 100, 125);
  if (name === 'lch') return polar(fromLab, 100, 150);
  if (name === 'oklab') return rectangular(fromOklab, 1, 0.4);
  if (name === 'oklch') return polar(fromOklab, 1, 0.4);
}

function spaceNamed(name = ''): ColorFunction | undefined {
  if (!Object.hasOwn(PREDEFINED_SPACES, name)) return;
  return { units: [outOf(1), outOf(1), outOf(1)], convert: PREDEFINED_SPACES[name] };
}

function readPart(text: string, units: Units): number | undefined {
  if (text === 'none') return 0;
  const match = /^([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)(%|[a-z]*)$/.exec(text);
  if (!match || !Object.hasOwn(units, match[2])) return;
  const value = Number(match[1]) * units[match[2]];
  return Number.isFinite(value) ? value : undefined;
}

/** The forms with spaces between their parts, and perhaps `/ alpha` after them. */
function fromModernForm(text: string): number[] | undefined {
  const match = /^([a-z]+)\(([^,/()]*)(?:\/([^,/()]*))?\)$/.exec(text);
  if (!match) return;
  const [, name, inside, alpha = '1'] = match;
  const words = inside.trim().split(/\s+/);
  const form = name === 'color' ? spaceNamed(words.shift()) : functionNamed(name);
  if (words.length !== 3 || readPart(alpha.trim(), outOf(1)) === undefined) return;
  // `none` is all that the older reader lacks of rgb() and hsl().
  if (!form) return fromOlderForm(text.replace(/\bnone\b/g, '0'));
  const parts = words.map((word, at) => readPart(word, form.units[at]));
  if (!parts.every((part) => part !== undefined)) return;
  const linear = form.convert(parts);
  // Clipping is also what browsers do on an sRGB screen.
  return linear.every(Number.isFinite) ? linear.map((part) => clamp(part, 1)) : undefined;
}

/** Red, green and blue in linear sRGB, from 0 to 1, without alpha; `undefined` for text that is no colour. */
export function readCssColor(source: string): number[] | undefined {
  const text = source.trim().toLowerCase();
  return fromOlderForm(text) ?? fromModernForm(text);
}
