import { finite, isList, oneOf, options, whole } from '../../runtime/checks.js';
import { withRecipe } from '../../runtime/recipes.js';
import type { ByInstance } from './selection.js';

/** The options of `staggerGrid`. */
export interface StaggerGridOptions {
  /** Instances in each row. */
  columns: number;
  /** Milliseconds for each cell of distance. */
  each: number;
  /** Where the wave starts: a place, an instance's index, or `[column, row]`. The default is `'first'`. */
  from?: 'first' | 'center' | 'last' | number | readonly [number, number];
}

/** A `stagger` that spreads in circles over instances laid out row by row. */
export function staggerGrid(settings: StaggerGridOptions): ByInstance<number> {
  const { columns, each, from = 'first' } = options(settings, 'staggerGrid', ['columns', 'each', 'from']);
  whole(columns, 'staggerGrid: columns', 1);
  finite(each, 'staggerGrid: each', 0);
  const name = 'staggerGrid: from';
  const cellOf = (index: number) => [index % columns, Math.floor(index / columns)];
  const named =
    typeof from === 'number' || isList(from) ? undefined : oneOf(from, name, ['first', 'center', 'last']);
  const cell = isList(from)
    ? [finite(from[0], name), finite(from[1], name)]
    : cellOf(named ? 0 : whole(from, name));
  const centerOf = (count: number) => [
    (Math.min(columns, count) - 1) / 2,
    Math.floor((count - 1) / columns) / 2,
  ];
  const delayOf: ByInstance<number> = (index, count) => {
    const [column, row] = named === 'center' ? centerOf(count) : named === 'last' ? cellOf(count - 1) : cell;
    return each * Math.sqrt(((index % columns) - column) ** 2 + (Math.floor(index / columns) - row) ** 2);
  };
  return withRecipe(delayOf, 'staggerGrid', [{ columns, each, from: isList(from) ? cell : settings.from }]);
}
