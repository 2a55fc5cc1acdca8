import {
  custom,
  jumpTiles,
  lens,
  liquid,
  ripple,
  shaky,
  shakyTiles,
  shatteredTiles,
  twirl,
  waves,
  waves3d,
  wavesTiles,
} from './effects.js';
import {
  fadeOutTiles,
  flipX,
  flipY,
  pageTurn,
  shuffleTiles,
  splitColumns,
  splitRows,
  turnOffTiles,
} from './transitions.js';

export type {
  JumpOptions,
  LensOptions,
  LiquidOptions,
  RippleOptions,
  ShakyOptions,
  ShatterOptions,
  TwirlOptions,
  WaveOptions,
  WavesOptions,
} from './effects.js';
export { Grid, type GridOptions } from './grid.js';
export type { Edge } from './arguments.js';
export type { EffectOptions } from './step-types.js';
export type { FadeOutTilesOptions, ShuffleOptions } from './transitions.js';
export type { Warpable } from './warpable.js';

/**
 * Steps that bend a `Grid` or a `warpable(geometry)`. Effects end at rest; transitions hold their end state.
 * @namespace
 */
export const warps = {
  liquid,
  waves,
  waves3d,
  ripple,
  lens,
  twirl,
  shaky,
  shakyTiles,
  shatteredTiles,
  wavesTiles,
  jumpTiles,
  custom,
  flipX,
  flipY,
  pageTurn,
  shuffleTiles,
  turnOffTiles,
  splitRows,
  splitColumns,
  fadeOutTiles,
};
