// Reads curves' names and CSS easing text.
import { outOfRange, show } from '../runtime/checks.js';
import { cubicBezier, points, steps } from './css.js';
import { families, linear, power } from './families.js';
import { readGsapEase } from './gsap.js';
import { named } from './named.js';
import type { Curve, StepPosition } from './types.js';

const NUMBER = /[+-]?(?:\d*\.)?\d+(?:e[+-]?\d+)?%?/g;
const COMMENT = /\/\*[^]*?(?:\*\/|$)/g;
// Tween.js's names, in the order of `families`.
const LONG_NAMES = ['quadratic', 'cubic', 'quartic', 'quintic', 'sinusoidal', 'exponential', 'circular'];

let names: Map<string, Curve> | undefined;

function allNames(): Map<string, Curve> {
  const all: Record<string, Curve> = {
    ...named,
    'linear.none': linear,
    ease: cubicBezier(0.25, 0.1, 0.25, 1),
    'ease-in': cubicBezier(0.42, 0, 1, 1),
    'ease-out': cubicBezier(0, 0, 0.58, 1),
    'ease-in-out': cubicBezier(0.42, 0, 0.58, 1),
    'step-start': steps(1, 'start'),
    'step-end': steps(1),
  };
  Object.entries({ ...families, linear: power(1) }).forEach(([key, family], index) => {
    for (const mode of ['in', 'out', 'inOut'] as const) {
      all[`${key}.${mode}`] = all[`${LONG_NAMES[index] ?? key}.${mode}`] = family[mode];
      all[`ease${mode}${key}`] = all[mode + key] = family[mode];
    }
  });
  return new Map(Object.entries(all).map(([name, curve]) => [name.toLowerCase(), curve]));
}

/** An argument's numbers, its value first, and its form: N for a number and P for a percentage. */
function readArgument(text: string): { form: string; numbers: number[] } {
  const values: number[] = [];
  const positions: number[] = [];
  const form = text.replace(NUMBER, (token) => {
    const isPercentage = token.endsWith('%');
    if (isPercentage) positions.push(parseFloat(token) / 100);
    else values.push(Number(token));
    return isPercentage ? 'P' : 'N';
  });
  return { form: form.replace(/\s/g, ''), numbers: values.concat(positions) };
}

function readFunction(text: string): Curve | undefined {
  const [, name, inside = ''] = /^([a-z-]+)\(([^]*)\)$/.exec(text) ?? [];
  const texts = inside.split(',').map((part) => part.trim());
  if (name === 'steps' && texts.length < 3 && /^[+-]?\d+$/.test(texts[0])) {
    return steps(+texts[0], texts[1] as StepPosition);
  }
  const list = texts.map(readArgument);
  if (name === 'cubic-bezier' && list.map(({ form }) => form).join() === 'N,N,N,N') {
    return cubicBezier(+texts[0], +texts[1], +texts[2], +texts[3]);
  }
  if (name === 'linear' && list.every(({ form }) => /^(NP?P?|PP?N)$/.test(form))) {
    return points(list.map(({ numbers }) => numbers));
  }
}

/** Errors call the text `name`. */
export function parseText(text: string, name: string): Curve {
  const plain = text.replace(COMMENT, ' ').trim().toLowerCase();
  let curve;
  try {
    const known = (names ??= allNames());
    curve = known.get(plain) ?? readFunction(plain) ?? readGsapEase(plain, (full) => known.get(full));
  } catch (cause) {
    throw new RangeError(`${name} is ${show(text)}, but ${(cause as Error).message}`, { cause });
  }
  if (curve) return curve;
  const wanted = 'a name such as "cubic.inOut", or CSS such as "ease-out" or "cubic-bezier(0.2, 0, 0, 1)"';
  throw outOfRange(name, wanted, text);
}
