// The warps that start at rest and hold their end state.
import { oneOf } from '../runtime/checks.js';
import type { Motion, TimingOptions } from '../timeline/extend.js';
import { type Option, type Seeded, seed, warp } from './step.js';
import { HalfTurn } from './warp-output.js';

export interface ShuffleOptions extends TimingOptions, Seeded {}

export interface FadeOutTilesOptions extends TimingOptions {
  /** Where the front is heading; `'top-right'` by default. */
  toward?: 'top-right' | 'bottom-left' | 'up' | 'down';
}

const HEADINGS: Record<string, number[]> = {
  'top-right': [0.5, 0.5],
  'bottom-left': [-0.5, -0.5],
  up: [0, 1],
  down: [0, -1],
};

/** A half turn about the vertical centre line; the right edge comes toward the viewer. */
export function flipX(options?: TimingOptions): Motion {
  return warp('flipX', options, { upright: false }, { kernel: 'flip', halfTurn: HalfTurn.AboutUpright });
}

/** A half turn about the horizontal centre line; the top edge comes toward the viewer. */
export function flipY(options?: TimingOptions): Motion {
  return warp('flipY', options, { upright: true }, { kernel: 'flip', halfTurn: HalfTurn.AboutLevel });
}

/** Curls over its left edge like the page of a book. */
export function pageTurn(options?: TimingOptions): Motion {
  return warp('pageTurn', options, {}, { halfTurn: HalfTurn.AboutLeftEdge });
}

/** Each tile slides to another's place. */
export function shuffleTiles(options?: ShuffleOptions): Motion {
  return warp('shuffleTiles', options, { seed }, { tiled: true });
}

/** Tiles vanish one by one. */
export function turnOffTiles(options?: ShuffleOptions): Motion {
  return warp('turnOffTiles', options, { seed }, { tiled: true });
}

/** Rows slide out by turns to the left and the right. */
export function splitRows(options?: TimingOptions): Motion {
  return warp('splitRows', options, { upright: false }, { kernel: 'split', tiled: true });
}

/** Columns slide out by turns downward and upward. */
export function splitColumns(options?: TimingOptions): Motion {
  return warp('splitColumns', options, { upright: true }, { kernel: 'split', tiled: true });
}

/** A soft front crosses the grid, shrinking each tile to nothing. */
export function fadeOutTiles(options?: FadeOutTilesOptions): Motion {
  const toward: Option = (way: unknown = 'top-right', name) =>
    HEADINGS[oneOf(way, name, Object.keys(HEADINGS))];
  return warp('fadeOutTiles', options, { toward }, { tiled: true });
}
