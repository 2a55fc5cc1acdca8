// Reads CSS colours, for tweens and for `colorTo`.
import { namedColor } from './color-names.js';

/** The degrees in each unit of angle. */
const DEGREES: Record<string, number> = { deg: 1, grad: 0.9, rad: 57.29577951308232, turn: 360 };

export const clamp = (value: number, most: number) => Math.min(Math.max(value, 0), most);

function fromHexadecimal(text: string): number[] {
  const digits = text.match(text.length > 5 ? /\w\w/g : /\w/g)!;
  const [red, green, blue, alpha = 255] = digits.map((pair) => parseInt(pair.padEnd(2, pair), 16));
  return [red, green, blue, alpha / 255];
}

function splitUnit(text: string): [number: number, unit: string] {
  const [, digits, unit] = /^([-+.\de]*\d)(\D*)$/.exec(text) ?? [];
  return [Number(digits), unit];
}

/** Degrees, or NaN for text that is no angle. */
function readHue(text: string): number {
  const [number, unit] = splitUnit(text);
  return number * DEGREES[unit || 'deg'];
}

/** A number or a percentage, from 0 to `most`, or NaN for other text. */
function readChannel(text: string, most: number): number {
  const [number, unit] = splitUnit(text);
  if (unit === '%') return clamp((number / 100) * most, most);
  return unit ? NaN : clamp(number, most);
}

function fromHsl(hue: number, saturation: number, lightness: number): number[] {
  const reach = (saturation / 100) * Math.min(lightness, 100 - lightness);
  // A channel is at its most within 60° of its own hue, and at its least from 120° away.
  return [0, 120, 240].map((own) => {
    const away = Math.abs((((hue % 360) - own + 900) % 360) - 180);
    return ((lightness + reach * (clamp(4 - away / 30, 2) - 1)) / 100) * 255;
  });
}

function fromFunction(text: string): number[] | undefined {
  const [, model, list = ''] = /^(rgb|hsl)a?\(([^)]*)\)$/.exec(text) ?? [];
  const parts = list.trim().split(/\s*[,/]\s*|\s+/);
  if (parts.length < 3 || parts.length > 4) return undefined;
  const [first, second, third, alpha = '1'] = parts;
  const color =
    model === 'hsl'
      ? fromHsl(readHue(first), readChannel(second, 100), readChannel(third, 100))
      : [first, second, third].map((part) => readChannel(part, 255));
  color.push(readChannel(alpha, 1));
  return color.every(Number.isFinite) ? color : undefined;
}

/** sRGB from 0 to 255 and alpha from 0 to 1, for names and for hexadecimal, `rgb()` and `hsl()` text. */
export function parseColor(value: unknown): number[] | undefined {
  if (typeof value !== 'string') return undefined;
  const text = value.trim().toLowerCase();
  if (/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(text)) return fromHexadecimal(text);
  const named = namedColor(text);
  return named === undefined ? fromFunction(text) : [named >> 16, (named >> 8) & 255, named & 255, 1];
}
