// From the user's choices to a curve, and to the code that makes the same one. No text is ever run.
import { type Curve, curves } from 'tweenwarp';

type Term = { curve: Curve; code: string };
type Maker = (...parts: (Curve | number)[]) => Curve;

export const typed = 'typed text';
export const none = 'nothing';
const classicExpo = 'classic exponential';
const families = ['quad', 'cubic', 'quint', 'sine', 'expo', 'circ', 'back', 'elastic', 'bounce'] as const;
const forms = ['in', 'out', 'inOut'] as const;
const named = [
  'linear',
  'smoothStep',
  'arch2',
  'smoothStartArch3',
  'smoothStopArch3',
  'smoothStepArch4',
  'bellCurve6',
] as const;

const cssEasing =
  /(?<![\w-])(?:(?:cubic-bezier|steps|linear)\([^)]*\)|linear|ease(?:-in)?(?:-out)?|step-(?:start|end))(?![\w-])/i;

/** Each under the code that follows `curves.`. */
const ingredients: Record<string, () => Curve> = {
  ...Object.fromEntries(named.map((name) => [name, () => curves[name]])),
  'smoothStart(3)': () => curves.smoothStart(3),
  'smoothStop(3)': () => curves.smoothStop(3),
  'spring({ bounce: 0.6 })': () => curves.spring({ bounce: 0.6 }),
  'steps(5)': () => curves.steps(5),
  ...Object.fromEntries(
    families.flatMap((family) => forms.map((form) => [`${family}.${form}`, () => curves[family][form]])),
  ),
};

export const ingredientNames = [typed, ...Object.keys(ingredients), classicExpo];
export const combiners = [none, 'crossfade', 'mix', 'join', 'multiply', 'compose'] as const;
export const finishers = [
  none,
  'flip',
  'reverse',
  'mirror',
  'scale',
  'reverseScale',
  'normalize',
  'clamp',
  'bipolar',
] as const;

export interface Recipe {
  first: string;
  combiner: (typeof combiners)[number];
  second: string;
  /** The weight of a `mix`, or the place of a `join`. */
  amount: number;
  finisher: (typeof finishers)[number];
  /** CSS easing text or a curve's name, for an ingredient that is `typed`. */
  text: string;
}

export const takesAmount = ({ combiner }: Recipe): boolean => combiner === 'mix' || combiner === 'join';

export const plain: Recipe = {
  first: 'linear',
  combiner: none,
  second: 'smoothStop(3)',
  amount: 0.5,
  finisher: none,
  text: 'cubic-bezier(.7, -.4, .3, 1.4)',
};

export const examples: Record<string, Partial<Recipe>> = {
  'Wind up': { first: 'back.in', combiner: 'join', second: 'elastic.out', amount: 0.45 },
  Settle: { first: 'smoothStart(3)', combiner: 'crossfade', second: 'bounce.out' },
  Hop: { first: 'arch2', combiner: 'multiply', second: 'smoothStop(3)', finisher: 'normalize' },
  Ratchet: { first: 'steps(5)', combiner: 'mix', second: 'smoothStep' },
  'From CSS': { first: typed },
  'Hidden jump': { first: classicExpo },
};

/** The easing in text that may be a whole declaration or rule from a style sheet, or a quoted string. */
function easingIn(text: string): string {
  const declaration = /([\w-]+)\s*:([^;{}]*)/g;
  const declarations = [...text.replace(/\/\*[^]*?\*\//g, ' ').matchAll(declaration)];
  const [, property, value = text] =
    declarations.find(([, name]) => /timing-function$|^(transition|animation)$/i.test(name)) ??
    declarations[0] ??
    [];
  // A shorthand names other things too, and without an easing it means `ease`.
  if (/^(transition|animation)$/i.test(property ?? '')) return cssEasing.exec(value)?.[0] ?? 'ease';
  return value.replace(/!important|["'`]|[;,]\s*$/gi, '').trim();
}

function ingredient(name: string, text: string): Term {
  if (name === typed) {
    const easing = easingIn(text);
    return { curve: curves.parse(easing), code: `curves.parse(${JSON.stringify(easing)})` };
  }
  if (name !== classicExpo) return { curve: ingredients[name](), code: `curves.${name}` };
  // Any function will do as an ingredient; mixing in none of another makes a curve of it.
  return {
    curve: curves.mix((t) => t && 2 ** (10 * t - 10), 'linear', 0),
    code: `curves.mix((t) => t && 2 ** (10 * t - 10), 'linear', 0)`,
  };
}

function apply(name: keyof typeof curves, parts: (Term | number)[]): Term {
  const lines = parts.map((part) => `${typeof part === 'number' ? part : part.code},`).join('\n');
  return {
    curve: (curves[name] as Maker)(...parts.map((part) => (typeof part === 'number' ? part : part.curve))),
    code: `curves.${name}(\n${lines.replace(/^/gm, '  ')}\n)`,
  };
}

/** Throws the library's own error for text that it cannot read. */
export function cook(recipe: Recipe): Term {
  const { first, combiner, second, amount, finisher, text } = recipe;
  let term = ingredient(first, text);
  if (combiner !== none) {
    term = apply(combiner, [term, ingredient(second, text), ...(takesAmount(recipe) ? [amount] : [])]);
  }
  if (finisher !== none) term = apply(finisher, [term]);
  return { curve: term.curve, code: `import { curves } from 'tweenwarp';\n\nconst ease = ${term.code};` };
}
