// The warps that end at rest. Default lengths are shares of the grid's longer side.
import { callable, finite, flag } from '../runtime/checks.js';
import type { Motion } from '../timeline/extend.js';
import { type Point, readPoint } from './point.js';
import {
  EDGES,
  type EffectOptions,
  type Option,
  type Options,
  type Seeded,
  effect,
  pin,
  seed,
  warp,
} from './step.js';
import { LONGEST, length, size } from './warpable.js';

interface Swinging extends EffectOptions {
  /** Full swings in one run. */
  waves?: number;
}

interface Centered {
  /** Measured from the bottom-left corner; the middle by default. An `{ x, y }` is read again each frame. */
  center?: Point;
  radius?: number;
}

export interface JumpOptions extends Swinging {
  /** The farthest that a vertex moves. */
  amplitude?: number;
}

export interface WaveOptions extends JumpOptions {
  /** From crest to crest. */
  wavelength?: number;
}

export interface LiquidOptions extends WaveOptions {
  /** Swaps the two displacements, so that the picture sways rather than swells. */
  cross?: boolean;
}

export interface WavesOptions extends WaveOptions {
  /** Bends horizontal lines; on by default. */
  horizontal?: boolean;
  /** Bends vertical lines; on by default. */
  vertical?: boolean;
}

export interface RippleOptions extends WaveOptions, Centered {}

export interface LensOptions extends EffectOptions, Centered {
  /** Its height as a share of `radius`, and the power of its profile; 0.7 by default. */
  strength?: number;
  concave?: boolean;
}

export interface TwirlOptions extends Swinging, Centered {
  /** The farthest turn at the distance `radius`, in radians. */
  angle?: number;
}

export interface ShatterOptions extends EffectOptions, Seeded {
  /** The farthest that each coordinate moves. */
  range?: number;
  shakeZ?: boolean;
}

export interface ShakyOptions extends ShatterOptions {
  /** Shakes a second; 60 by default. */
  rate?: number;
}

/** A length, whose default is a share of the longer side, and at most `most` of the shorter. */
function share(ofLonger: number, check = length, most = Infinity): Option {
  return (value: unknown, name) =>
    value === undefined
      ? (...sides) => Math.min(ofLonger * Math.max(...sides), most * Math.min(...sides))
      : check(value, name);
}

const center: Option = (value: unknown, name) =>
  value === undefined ? (width, height) => [width / 2, height / 2] : readPoint(value, name);

const waveCount: Option = (value: unknown = 2, name) => length(value, name);

const onByDefault: Option = (value: unknown, name) => flag(value, name, true);

function wave(amplitude: Option, wavelength: number, own?: Options): Options {
  return effect({ waves: waveCount, amplitude, wavelength: share(wavelength, size), ...own });
}

/** The picture swells and shrinks as if under water. All four edges are pinned by default. */
export function liquid(options?: LiquidOptions): Motion {
  const pinned: Option = (edges: unknown = EDGES, name) => pin(edges, name);
  return warp('liquid', options, wave(share(0.025, length, 0.05), 0.45, { cross: flag, pin: pinned }));
}

/** Waves run across and up the picture, in its plane. */
export function waves(options?: WavesOptions): Motion {
  return warp('waves', options, wave(share(0.02), 0.5, { vertical: onByDefault, horizontal: onByDefault }));
}

/** Waves run diagonally, out of the plane. With `pin: ['left']` it is a flag. */
export function waves3d(options?: WaveOptions): Motion {
  return warp('waves3d', options, wave(share(0.05), 0.5, { byTile: false }));
}

/** Whole tiles ride a diagonal wave. */
export function wavesTiles(options?: WaveOptions): Motion {
  return warp('wavesTiles', options, wave(share(0.05), 0.5, { byTile: true }), {
    kernel: 'waves3d',
    tiled: true,
  });
}

/** Rings spread from a centre, out of the plane. */
export function ripple(options?: RippleOptions): Motion {
  return warp('ripple', options, wave(share(0.06), 0.13, { center, radius: share(0.55, size) }));
}

/** A bulge toward the viewer, which magnifies under a perspective camera. */
export function lens(options?: LensOptions): Motion {
  const strength: Option = (value: unknown = 0.7, name) => finite(value, name, 0, 100);
  return warp('lens', options, effect({ center, radius: share(0.3, size), strength, concave: flag }));
}

/** The picture twists to and fro about a centre, the more the farther out. */
export function twirl(options?: TwirlOptions): Motion {
  return warp(
    'twirl',
    options,
    effect({
      waves: (value: unknown = 1, name) => length(value, name),
      center,
      radius: share(0.5, size),
      angle: (value: unknown = 0.6, name) => length(value, name),
    }),
  );
}

const shakes: Option = (value: unknown = 60, name) => finite(value, name, 0, LONGEST);

function shake(
  name: string,
  options: ShakyOptions | undefined,
  range: number,
  rate: Option,
  byTile: boolean,
): Motion {
  const own = effect({ range: share(range), shakeZ: flag, seed, rate, byTile });
  return warp(name, options, own, { kernel: 'shaky', tiled: byTile });
}

/** Each vertex trembles. */
export function shaky(options?: ShakyOptions): Motion {
  return shake('shaky', options, 0.006, shakes, false);
}

/** Each corner of each tile trembles. */
export function shakyTiles(options?: ShakyOptions): Motion {
  return shake('shakyTiles', options, 0.006, shakes, true);
}

/** Each corner of each tile is thrown out of place once. */
export function shatteredTiles(options?: ShatterOptions): Motion {
  return shake('shatteredTiles', options, 0.015, 0, true);
}

/** Tiles jump in and out by turns, like the squares of a chessboard. */
export function jumpTiles(options?: JumpOptions): Motion {
  return warp('jumpTiles', options, effect({ waves: waveCount, amplitude: share(0.05) }), { tiled: true });
}

/**
 * An effect of your own: `move` changes `positions` (x, y, z of each vertex, as the warps before it left them) in
 * place. Its `smooth` is `'none'` by default.
 */
export function custom(
  move: (positions: Float32Array, progress: number) => void,
  options?: Omit<EffectOptions, 'pin'>,
): Motion {
  return warp('custom', options, effect({ pin: 0 }, 'none'), { custom: callable(move, 'custom: move') });
}
