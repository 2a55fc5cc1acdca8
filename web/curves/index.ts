import { wrongType } from '../runtime/checks.js';
import { withRecipe } from '../runtime/recipes.js';
import { algebra } from './algebra.js';
import { analyze } from './analyze.js';
import { cubicBezier, points, steps } from './css.js';
import { toCurve } from './ease.js';
import { families, power } from './families.js';
import { named } from './named.js';
import { rangeMap, sample } from './sample.js';
import { spring } from './spring.js';
import { toCss } from './to-css.js';
import type { Curve } from './types.js';

export type {
  Curve,
  CurveAnalysis,
  CurveFamily,
  Ease,
  PointStop,
  Spring,
  SpringOptions,
  StepPosition,
} from './types.js';

/** Reads CSS easing text, or a name such as `'cubic.inOut'` or `'easeInOutCubic'`, in any letter case. */
function parse(text: string): Curve {
  if (typeof text !== 'string') throw wrongType('parse: text', 'a string', text);
  return toCurve(text, 'parse: text');
}

const builders = { power, cubicBezier, steps, points, spring, parse };
const tools = { toCss, sample, rangeMap, analyze };

type Builder = (...args: never[]) => object;

/** A builder that notes how each of its curves was made. Only an app that uses `curves` pays for that. */
function recording<T extends Builder>(type: string, build: T): T {
  return ((...args) => withRecipe(build(...args), type, args)) as T;
}

// The type is spelt out because an inferred one would lose the members' doc comments. The spreads are inside a
// pure call because a bundler keeps a bare spread, and with it every curve, even when `curves` is unused.
/**
 * Easing curves, and the means to combine, read, write and measure them.
 * @namespace
 */
export const curves: typeof named & typeof families & typeof algebra & typeof builders & typeof tools =
  /* @__PURE__ */ ((rest) => {
    const makers = { ...algebra, ...builders };
    const recorded = Object.entries<Builder>(makers).map(([type, build]) => [type, recording(type, build)]);
    const { back, elastic } = families;
    return {
      ...named,
      ...families,
      back: { ...back, with: recording('back', back.with) },
      elastic: { ...elastic, with: recording('elastic', elastic.with) },
      ...(Object.fromEntries(recorded) as typeof makers),
      ...rest,
    };
  })(tools);
