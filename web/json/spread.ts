// The options by which `on` spreads a motion over instances.
import { recipes } from '../runtime/recipes.js';
import type { SpreadOptions } from '../timeline/instances/selection.js';
import { type StaggerGridOptions, staggerGrid } from '../timeline/instances/stagger-grid.js';
import { DistanceStagger, ORIGINS, type StaggerOptions, stagger } from '../timeline/instances/stagger.js';
import { type Builder, type Parts, built } from './built.js';
import { type Codec, anyOf, defined, list, number } from './codec.js';
import type { Forms } from './forms.js';

function describeStagger(value: unknown): ({ type: string } & Parts) | undefined {
  if (value instanceof DistanceStagger) return { type: 'stagger', ...value.options };
  const recipe = recipes.get(value as object);
  return recipe?.type === 'staggerGrid' ? { type: recipe.type, ...(recipe.args[0] as Parts) } : undefined;
}

function staggerBuilders(forms: Forms): Builder[] {
  const staggerKeys: Record<keyof StaggerOptions, Codec> = {
    each: number(),
    total: number(),
    from: forms.of([{ words: ORIGINS }, 'axes']),
    ease: forms.of('ease'),
    seed: number(),
  };
  const cell = list(number(), '[column, row]', 2, 2);
  const gridKeys: Record<keyof StaggerGridOptions, Codec> = {
    columns: number(),
    each: number(),
    from: anyOf([forms.of({ words: ['first', 'center', 'last'] }), number(), cell]),
  };
  return [
    { type: 'stagger', keys: staggerKeys, build: stagger },
    { type: 'staggerGrid', keys: gridKeys, required: ['columns', 'each'], build: staggerGrid },
  ];
}

export function spreadKeys(forms: Forms): Record<keyof SpreadOptions, Codec> {
  const rule = built(
    'a rule such as { "type": "stagger", "each": 50 }',
    staggerBuilders(forms),
    describeStagger,
  );
  return {
    stagger: defined('stagger', () => anyOf([rule, forms.of(['number', 'numbers', 'function'])])),
    stretch: forms.of(['numbers', 'function']),
    only: forms.of(['number', 'numbers']),
  };
}
