// An ease is its text where it has one, a tree of curve builders, or a reference to the user's function.
import { toCurve } from '../curves/ease.js';
import { families } from '../curves/families.js';
import { type Curve, type CurveFamily, curves } from '../curves/index.js';
import { named } from '../curves/named.js';
import { recipes } from '../runtime/recipes.js';
import { type Builder, type Parts, built } from './built.js';
import { type Codec, type Codecs, anyOf, list, nested, number } from './codec.js';

const MODES = ['in', 'out', 'inOut'] as const;
const CSS_KEYWORDS = ['ease', 'ease-in', 'ease-out', 'ease-in-out', 'step-start', 'step-end'];

interface CurveBuilder extends Builder {
  /** The reverse of `build`. */
  partsOf(args: readonly unknown[]): Parts;
}

type Make = (...args: never[]) => unknown;

/** A builder whose arguments are the keys, in order. */
function positional(type: string, make: Make, keys: Codecs, required = Object.keys(keys)): CurveBuilder {
  const order = Object.keys(keys);
  return {
    type,
    keys,
    required,
    build: (parts: Record<string, never>) => make(...order.map((key) => parts[key])),
    partsOf: (args) => Object.fromEntries(order.map((key, index) => [key, args[index]])),
  };
}

/** A builder that takes an options object of numbers. */
function withOptions(type: string, make: Make, names: readonly string[]): CurveBuilder {
  const keys = Object.fromEntries(names.map((name) => [name, number()]));
  return { type, keys, build: (parts) => make(parts), partsOf: ([options]) => ({ ...(options as Parts) }) };
}

function curveBuilders(ease: Codec): CurveBuilder[] {
  const unary = [
    'flip',
    'reverse',
    'mirror',
    'scale',
    'reverseScale',
    'normalize',
    'clamp',
    'bipolar',
  ] as const;
  const binary = ['crossfade', 'multiply', 'compose'] as const;
  const stop = anyOf([number(), list(number(), '[value, position] or [value, from, to]', 1, 3)]);
  return [
    withOptions('spring', curves.spring, ['stiffness', 'damping', 'mass', 'velocity', 'bounce']),
    positional('points', curves.points, { value: list(stop) }),
    positional('smoothStart', curves.smoothStart, { value: number() }),
    positional('smoothStop', curves.smoothStop, { value: number() }),
    ...MODES.flatMap((mode) => {
      const member = (make: (argument: never) => CurveFamily) => (argument: never) => make(argument)[mode];
      return [
        positional(`power.${mode}`, member(curves.power), { value: number() }),
        withOptions(`back.${mode}`, member(curves.back.with), ['overshoot']),
        withOptions(`elastic.${mode}`, member(curves.elastic.with), ['period']),
      ];
    }),
    ...unary.map((type) => positional(type, curves[type], { value: ease })),
    ...binary.map((type) => positional(type, curves[type], { a: ease, b: ease })),
    positional('mix', curves.mix, { a: ease, b: ease, weight: number() }),
    positional('join', curves.join, { a: ease, b: ease, at: number() }, ['a', 'b']),
  ];
}

function text(): Codec {
  const names = new Map<unknown, string>(Object.entries(named).map(([name, curve]) => [curve, name]));
  for (const [name, family] of Object.entries(families))
    for (const mode of MODES) names.set(family[mode], `${name}.${mode}`);

  function textOf(ease: unknown): string | undefined {
    if (typeof ease === 'string') return ease;
    if (names.has(ease)) return names.get(ease);
    const { type, args = [] } = recipes.get(ease as Curve) ?? {};
    const inside = () => args.filter((each) => each !== undefined).join(', ');
    if (type === 'cubicBezier') return `cubic-bezier(${inside()})`;
    if (type === 'steps') return `steps(${inside()})`;
    return type === 'parse' ? (args[0] as string) : undefined;
  }

  return {
    wanted: 'text',
    reads: (json) => typeof json === 'string',
    read(json) {
      toCurve(json, 'it');
      return json;
    },
    writes: (value) => textOf(value) !== undefined,
    write: (value) => textOf(value) as string,
    // Any text may be an ease. The names are there for editors to offer.
    schema: () => ({ type: 'string', examples: [...names.values(), ...CSS_KEYWORDS] }),
  };
}

/** `ease` is the result itself, for the curves inside a tree. */
export function easeCodec(ease: Codec, reference: Codec): Codec {
  const builders = curveBuilders(ease);
  const tree = built('a curve', builders, (curve) => {
    const recipe = recipes.get(curve as Curve);
    const builder = builders.find(({ type }) => type === recipe?.type);
    return recipe && builder && { type: recipe.type, ...builder.partsOf(recipe.args) };
  });
  const wanted = 'text such as "cubic.out", a curve such as { "type": "spring" }, or { "$function": name }';
  return anyOf([text(), nested('curves', tree), reference], wanted);
}
