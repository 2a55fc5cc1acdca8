// The warps that start at rest and hold their end state.
import { Choice, type Motion, type TimingOptions, stepMotion } from '../timeline/extend.js';
import { SEED } from './arguments.js';
import {
  fadeOutTilesKernel,
  flipKernel,
  pageTurnKernel,
  shuffleTilesKernel,
  splitKernel,
  turnOffTilesKernel,
} from './generated.js';
import { HalfTurn } from './half-turns.js';
import { type Seeded, transition } from './step-types.js';

/** The options of `warps.shuffleTiles` and `warps.turnOffTiles`. */
export interface ShuffleOptions extends TimingOptions, Seeded {}

/** The options of `warps.fadeOutTiles`. */
export interface FadeOutTilesOptions extends TimingOptions {
  /** Where the front is heading; `'top-right'` by default. */
  toward?: 'top-right' | 'bottom-left' | 'up' | 'down';
}

const FLIP_X = /* @__PURE__ */ transition({
  name: 'flipX',
  kernel: flipKernel,
  halfTurn: HalfTurn.AboutVertical,
  options: {},
  params: () => flipKernel.params({ movesY: false }),
});

/** A half turn about the vertical centre line; the right edge comes toward the viewer. */
export function flipX(options?: TimingOptions): Motion {
  return stepMotion(FLIP_X, undefined, options);
}

const FLIP_Y = /* @__PURE__ */ transition({
  name: 'flipY',
  kernel: flipKernel,
  halfTurn: HalfTurn.AboutHorizontal,
  options: {},
  params: () => flipKernel.params({ movesY: true }),
});

/** A half turn about the horizontal centre line; the top edge comes toward the viewer. */
export function flipY(options?: TimingOptions): Motion {
  return stepMotion(FLIP_Y, undefined, options);
}

const PAGE_TURN = /* @__PURE__ */ transition({
  name: 'pageTurn',
  kernel: pageTurnKernel,
  halfTurn: HalfTurn.AboutLeftEdge,
  options: {},
  params: () => pageTurnKernel.params(),
});

/** Curls over its left edge like the page of a book. */
export function pageTurn(options?: TimingOptions): Motion {
  return stepMotion(PAGE_TURN, undefined, options);
}

const SHUFFLE_TILES = /* @__PURE__ */ transition({
  name: 'shuffleTiles',
  kernel: shuffleTilesKernel,
  tiled: true,
  options: { seed: SEED },
  params: ({ seed = 0 }) => shuffleTilesKernel.params({ seed }),
});

/** Each tile slides to another's place. */
export function shuffleTiles(options?: ShuffleOptions): Motion {
  return stepMotion(SHUFFLE_TILES, undefined, options);
}

const TURN_OFF_TILES = /* @__PURE__ */ transition({
  name: 'turnOffTiles',
  kernel: turnOffTilesKernel,
  tiled: true,
  options: { seed: SEED },
  params: ({ seed = 0 }) => turnOffTilesKernel.params({ seed }),
});

/** Tiles vanish one by one. */
export function turnOffTiles(options?: ShuffleOptions): Motion {
  return stepMotion(TURN_OFF_TILES, undefined, options);
}

const SPLIT_ROWS = /* @__PURE__ */ transition({
  name: 'splitRows',
  kernel: splitKernel,
  tiled: true,
  options: {},
  params: () => splitKernel.params({ byColumn: false }),
});

/** Rows slide out by turns to the left and the right. */
export function splitRows(options?: TimingOptions): Motion {
  return stepMotion(SPLIT_ROWS, undefined, options);
}

const SPLIT_COLUMNS = /* @__PURE__ */ transition({
  name: 'splitColumns',
  kernel: splitKernel,
  tiled: true,
  options: {},
  params: () => splitKernel.params({ byColumn: true }),
});

/** Columns slide out by turns downward and upward. */
export function splitColumns(options?: TimingOptions): Motion {
  return stepMotion(SPLIT_COLUMNS, undefined, options);
}

const HEADINGS = {
  'top-right': { across: 0.5, up: 0.5 },
  'bottom-left': { across: -0.5, up: -0.5 },
  up: { across: 0, up: 1 },
  down: { across: 0, up: -1 },
};

const FADE_OUT_TILES = /* @__PURE__ */ transition({
  name: 'fadeOutTiles',
  kernel: fadeOutTilesKernel,
  tiled: true,
  options: { toward: /* @__PURE__ */ new Choice(['top-right', 'bottom-left', 'up', 'down']) },
  params: ({ toward = 'top-right' }) => fadeOutTilesKernel.params(HEADINGS[toward]),
});

/** A soft front crosses the grid, shrinking each tile to nothing. */
export function fadeOutTiles(options?: FadeOutTilesOptions): Motion {
  return stepMotion(FADE_OUT_TILES, undefined, options);
}

/** For tweenwarp/json. */
export const TRANSITIONS = [
  FLIP_X,
  FLIP_Y,
  PAGE_TURN,
  SHUFFLE_TILES,
  TURN_OFF_TILES,
  SPLIT_ROWS,
  SPLIT_COLUMNS,
  FADE_OUT_TILES,
];
