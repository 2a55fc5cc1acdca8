// The warps that end at rest. Default lengths are shares of the target's longer side.
import { callable } from '../runtime/checks.js';
import { FLAG, type Motion, stepMotion } from '../timeline/extend.js';
import { CENTER, EDGES, LENGTH, LONGEST, type Point, SEED, SIZE, between } from './arguments.js';
import {
  customWarpKernel,
  jumpTilesKernel,
  lensKernel,
  liquidKernel,
  rippleKernel,
  shakyKernel,
  twirlKernel,
  waves3dKernel,
  wavesKernel,
} from './generated.js';
import { type EffectOptions, type Seeded, effect } from './step-types.js';
import type { CustomMove } from './warp-output.js';

interface Swinging extends EffectOptions {
  /** Full swings in one run. */
  waves?: number;
}

interface Centered {
  /** Measured from the bottom-left corner; the middle by default. An `{ x, y }` is read again each frame. */
  center?: Point;
  /** How far from `center` it acts. By default a share of the target's longer side. */
  radius?: number;
}

/** The options of `warps.jumpTiles`. */
export interface JumpOptions extends Swinging {
  /** The farthest that a vertex moves. By default a share of the target's longer side. */
  amplitude?: number;
}

/** The options of `warps.waves3d` and `warps.wavesTiles`. */
export interface WaveOptions extends JumpOptions {
  /** The distance from crest to crest. By default a share of the target's longer side. */
  wavelength?: number;
}

/** The options of `warps.liquid`. */
export interface LiquidOptions extends WaveOptions {
  /** Swaps the two displacements, so that the picture sways rather than swells. */
  cross?: boolean;
}

/** The options of `warps.waves`. */
export interface WavesOptions extends WaveOptions {
  /** Bends horizontal lines; on by default. */
  horizontal?: boolean;
  /** Bends vertical lines; on by default. */
  vertical?: boolean;
}

/** The options of `warps.ripple`. */
export interface RippleOptions extends WaveOptions, Centered {}

/** The options of `warps.lens`. */
export interface LensOptions extends EffectOptions, Centered {
  /** Its height as a share of `radius`, and the power of its profile; 0.7 by default. */
  strength?: number;
  /** Makes a dent instead of a bulge. */
  concave?: boolean;
}

/** The options of `warps.twirl`. */
export interface TwirlOptions extends Swinging, Centered {
  /** The farthest turn at the distance `radius`, in radians. */
  angle?: number;
}

/** The options of `warps.shatteredTiles`. */
export interface ShatterOptions extends EffectOptions, Seeded {
  /** The farthest that each coordinate moves. */
  range?: number;
  /** Moves vertices out of the plane too. */
  shakeZ?: boolean;
}

/** The options of `warps.shaky` and `warps.shakyTiles`. */
export interface ShakyOptions extends ShatterOptions {
  /** Shakes a second; 60 by default. */
  rate?: number;
}

const LIQUID = /* @__PURE__ */ effect({
  name: 'liquid',
  kernel: liquidKernel,
  defaults: { pin: EDGES },
  options: { waves: LENGTH, amplitude: LENGTH, wavelength: SIZE, cross: FLAG },
  params: ({ amplitude, wavelength, cross = false }, { longer, shorter }) =>
    liquidKernel.params({
      amplitude: amplitude ?? Math.min(0.025 * longer, 0.05 * shorter),
      wavelength: wavelength ?? 0.45 * longer,
      cross,
    }),
});

/** The picture swells and shrinks as if under water. All four edges are pinned by default. */
export function liquid(options?: LiquidOptions): Motion {
  return stepMotion(LIQUID, undefined, options);
}

const WAVES = /* @__PURE__ */ effect({
  name: 'waves',
  kernel: wavesKernel,
  options: { waves: LENGTH, amplitude: LENGTH, wavelength: SIZE, vertical: FLAG, horizontal: FLAG },
  params: ({ amplitude, wavelength, vertical = true, horizontal = true }, { longer }) =>
    wavesKernel.params({
      amplitude: amplitude ?? 0.02 * longer,
      wavelength: wavelength ?? 0.5 * longer,
      vertical,
      horizontal,
    }),
});

/** Waves run across and up the picture, in its plane. */
export function waves(options?: WavesOptions): Motion {
  return stepMotion(WAVES, undefined, options);
}

const diagonalWave = (name: string, byTile: boolean) =>
  effect({
    name,
    kernel: waves3dKernel,
    tiled: byTile,
    options: { waves: LENGTH, amplitude: LENGTH, wavelength: SIZE },
    params: ({ amplitude, wavelength }, { longer }) =>
      waves3dKernel.params({
        amplitude: amplitude ?? 0.05 * longer,
        wavelength: wavelength ?? 0.5 * longer,
        byTile,
      }),
  });

const WAVES_3D = /* @__PURE__ */ diagonalWave('waves3d', false);

/** Waves run diagonally, out of the plane. With `pin: ['left']` it is a flag. */
export function waves3d(options?: WaveOptions): Motion {
  return stepMotion(WAVES_3D, undefined, options);
}

const WAVES_TILES = /* @__PURE__ */ diagonalWave('wavesTiles', true);

/** Whole tiles ride a diagonal wave. */
export function wavesTiles(options?: WaveOptions): Motion {
  return stepMotion(WAVES_TILES, undefined, options);
}

const RIPPLE = /* @__PURE__ */ effect({
  name: 'ripple',
  kernel: rippleKernel,
  options: { waves: LENGTH, amplitude: LENGTH, wavelength: SIZE, center: CENTER, radius: SIZE },
  params: ({ amplitude, wavelength, radius }, { longer }) =>
    rippleKernel.params({
      amplitude: amplitude ?? 0.06 * longer,
      wavelength: wavelength ?? 0.13 * longer,
      radius: radius ?? 0.55 * longer,
    }),
});

/** Rings spread from a centre, out of the plane. */
export function ripple(options?: RippleOptions): Motion {
  return stepMotion(RIPPLE, undefined, options);
}

const LENS = /* @__PURE__ */ effect({
  name: 'lens',
  kernel: lensKernel,
  options: { center: CENTER, radius: SIZE, strength: /* @__PURE__ */ between(0, 100), concave: FLAG },
  params: ({ radius, strength = 0.7, concave = false }, { longer }) =>
    lensKernel.params({ radius: radius ?? 0.3 * longer, strength, concave }),
});

/** A bulge toward the viewer, which magnifies under a perspective camera. */
export function lens(options?: LensOptions): Motion {
  return stepMotion(LENS, undefined, options);
}

const TWIRL = /* @__PURE__ */ effect({
  name: 'twirl',
  kernel: twirlKernel,
  defaults: { waves: 1 },
  options: { waves: LENGTH, center: CENTER, radius: SIZE, angle: LENGTH },
  params: ({ radius, angle = 0.6 }, { longer }) =>
    twirlKernel.params({ radius: radius ?? 0.5 * longer, angle }),
});

/** The picture twists to and fro about a centre, the more the farther out. */
export function twirl(options?: TwirlOptions): Motion {
  return stepMotion(TWIRL, undefined, options);
}

const tremble = (name: string, byTile: boolean) =>
  effect({
    name,
    kernel: shakyKernel,
    tiled: byTile,
    options: { range: LENGTH, shakeZ: FLAG, seed: SEED, rate: between(0, LONGEST) },
    params: ({ range, shakeZ = false, seed = 0, rate = 60 }, { longer }) =>
      shakyKernel.params({ range: range ?? 0.006 * longer, shakeZ, seed, rate, byTile }),
  });

const SHAKY = /* @__PURE__ */ tremble('shaky', false);

/** Each vertex trembles. */
export function shaky(options?: ShakyOptions): Motion {
  return stepMotion(SHAKY, undefined, options);
}

const SHAKY_TILES = /* @__PURE__ */ tremble('shakyTiles', true);

/** Each corner of each tile trembles. */
export function shakyTiles(options?: ShakyOptions): Motion {
  return stepMotion(SHAKY_TILES, undefined, options);
}

const SHATTERED_TILES = /* @__PURE__ */ effect({
  name: 'shatteredTiles',
  kernel: shakyKernel,
  tiled: true,
  options: { range: LENGTH, shakeZ: FLAG, seed: SEED },
  params: ({ range, shakeZ = false, seed = 0 }, { longer }) =>
    shakyKernel.params({ range: range ?? 0.015 * longer, shakeZ, seed, rate: 0, byTile: true }),
});

/** Each corner of each tile is thrown out of place once. */
export function shatteredTiles(options?: ShatterOptions): Motion {
  return stepMotion(SHATTERED_TILES, undefined, options);
}

const JUMP_TILES = /* @__PURE__ */ effect({
  name: 'jumpTiles',
  kernel: jumpTilesKernel,
  tiled: true,
  options: { waves: LENGTH, amplitude: LENGTH },
  params: ({ amplitude }, { longer }) => jumpTilesKernel.params({ amplitude: amplitude ?? 0.05 * longer }),
});

/** Tiles jump in and out by turns, like the squares of a chessboard. */
export function jumpTiles(options?: JumpOptions): Motion {
  return stepMotion(JUMP_TILES, undefined, options);
}

const CUSTOM = /* @__PURE__ */ effect({
  name: 'custom',
  kernel: customWarpKernel,
  defaults: { smooth: 'none' },
  unpinnable: true,
  value: ['move', { form: 'function', check: (move, name) => callable(move as CustomMove, name) }],
  options: {},
  params: () => customWarpKernel.params(),
});

/**
 * An effect of your own: `move` changes `positions` (x, y, z of each vertex, as the warps before it left them) in
 * place. Its `smooth` is `'none'` by default.
 */
export function custom(
  move: (positions: Float32Array, progress: number) => void,
  options?: Omit<EffectOptions, 'pin'>,
): Motion {
  return stepMotion(CUSTOM, move, options);
}

/** For tweenwarp/json. */
export const EFFECTS = [
  LIQUID,
  WAVES,
  WAVES_3D,
  WAVES_TILES,
  RIPPLE,
  LENS,
  TWIRL,
  SHAKY,
  SHAKY_TILES,
  SHATTERED_TILES,
  JUMP_TILES,
  CUSTOM,
];
