// The step types of warps: the options and params that effects and transitions have in common.
import { type Ease, toCurve } from '../curves/ease.js';
import { outOfRange } from '../runtime/checks.js';
import {
  type Argument,
  Choice,
  type Kernel,
  type Param,
  type StepType,
  type TimingOptions,
} from '../timeline/extend.js';
import { type Center, EASE, type Edge, PINS, between } from './arguments.js';
import { warpFamily } from './family.js';
import { CommonParam, Fade, Pin, WarpMode } from './generated.js';
import type { HalfTurn } from './half-turns.js';
import type { CustomMove, WarpOperation } from './warp-output.js';
import type { Warpable } from './warpable.js';

/** The options of every warp that ends at rest. */
export interface EffectOptions extends TimingOptions {
  /**
   * How it leaves rest and comes back. `'fade'`, the default, eases the amplitude in and out. `'phase'` opens and
   * closes a wave's spatial phase, and needs 2·`waves` to be whole. `'none'` jumps at each end, as Cocos2d does.
   */
  smooth?: 'fade' | 'phase' | 'none';
  /** Milliseconds of fading at each end of all its runs; a quarter of `duration` by default. */
  fade?: number;
  /** A curve of the progress that multiplies its strength. */
  envelope?: Ease;
  /** The edges that it holds still. */
  pin?: readonly Edge[];
}

export interface Seeded {
  /** A whole number. The same seed gives the same picture everywhere. */
  seed?: number;
}

type Kinds<Options> = { readonly [Key in keyof Options]: Argument<Options[Key]> };

/** The target's sides, of which default lengths are shares. */
interface Sides {
  readonly longer: number;
  readonly shorter: number;
}

interface Definition<Own> {
  readonly name: string;
  readonly kernel: Kernel;
  readonly options: Kinds<Own>;
  /** It moves whole tiles, and so needs a tiled grid. */
  readonly tiled?: boolean;
  /** The kernel's own params. */
  params(options: Partial<Own>, sides: Sides): readonly Param[];
}

interface EffectDefinition<Own> extends Definition<Own> {
  /** Where its defaults differ from `'fade'`, no pins and two swings. */
  readonly defaults?: Pick<CommonOptions, 'smooth' | 'pin' | 'waves'>;
  /** It takes no `pin`. */
  readonly unpinnable?: boolean;
  /** For a builder whose first argument is the user's function. */
  readonly value?: StepType<CustomMove>['value'];
}

/** The options that become common params. Every effect takes the first four, and some the others. */
interface CommonOptions {
  readonly smooth?: EffectOptions['smooth'];
  readonly fade?: number;
  readonly pin?: readonly Edge[];
  readonly envelope?: Ease;
  readonly waves?: number;
  readonly center?: Center;
}

const MODES = { fade: WarpMode.Fade, none: WarpMode.None, phase: WarpMode.Phase };
const PIN_BITS = { left: Pin.Left, right: Pin.Right, bottom: Pin.Bottom, top: Pin.Top };

function lowerWarp<Own>(
  definition: Definition<Own>,
  own: Partial<Own>,
  mode: WarpMode,
  { fade = Fade.Default, waves = 0, pin = [], center }: CommonOptions,
  target: object | undefined,
): WarpOperation {
  const { name, kernel } = definition;
  const { vertices, host } = (target as Warpable).state();
  const { extent, tiled } = vertices;
  const { width, height } = extent;
  if (definition.tiled && !tiled) throw new TypeError(`${name}: it needs a Grid made with tiled: true`);
  const common = new Array<Param>(CommonParam.Sizeof);
  common[CommonParam.Mode] = mode;
  common[CommonParam.Fade] = fade;
  common[CommonParam.Waves] = waves;
  common[CommonParam.Pins] = pin.reduce((pins, edge) => pins | PIN_BITS[edge], 0);
  common[CommonParam.CenterX] = center ? (host?.space?.x(center.x) ?? center.x) : width / 2;
  common[CommonParam.CenterY] = center ? (host?.space?.y(center.y) ?? center.y) : height / 2;
  const sides = { longer: Math.max(width, height), shorter: Math.min(width, height) };
  return { name, family: warpFamily, kernel, params: [...common, ...definition.params(own, sides)] };
}

/** A wave that opens and closes by its phase is at rest at its end only after a whole number of half swings. */
function checkPhase(name: string, { smooth, waves = 0 }: CommonOptions): void {
  const halves = 2 * waves;
  if (smooth !== 'phase' || Number.isInteger(halves)) return;
  const nearest = `${Math.floor(halves) / 2} or ${Math.ceil(halves) / 2}`;
  throw outOfRange(`${name}: waves`, `a multiple of 0.5 with smooth: 'phase', such as ${nearest}`, waves);
}

/** A warp that ends at rest. */
export function effect<Own>(definition: EffectDefinition<Own>): StepType<CustomMove | undefined> {
  const { name, value, options, defaults } = definition;
  return {
    name,
    family: warpFamily,
    value,
    options: {
      // Only a wave has a phase to open.
      smooth: new Choice('wavelength' in options ? ['fade', 'none', 'phase'] : ['fade', 'none']),
      fade: between(0, Infinity),
      ...(definition.unpinnable ? {} : { pin: PINS }),
      envelope: EASE,
      ...options,
    },
    readsTarget: true,
    traits: () => ({ oneWay: true }),
    check: (step) => checkPhase(name, step.options),
    lower(step, { target }): WarpOperation[] {
      const common: CommonOptions = { waves: 2, ...defaults, ...step.options };
      const operation = lowerWarp(definition, step.options, MODES[common.smooth ?? 'fade'], common, target);
      const envelope = common.envelope ? toCurve(common.envelope, `${name}: envelope`) : undefined;
      return [{ ...operation, envelope, liveCenter: common.center?.live, custom: step.value }];
    },
  };
}

/** A warp that starts at rest and holds its end state. */
export function transition<Own>(
  definition: Definition<Own> & { readonly halfTurn?: HalfTurn },
): StepType<undefined> {
  const { name, options, halfTurn } = definition;
  return {
    name,
    family: warpFamily,
    options,
    readsTarget: true,
    lower: (step, { target }): WarpOperation[] => [
      { ...lowerWarp(definition, step.options, WarpMode.Transition, {}, target), halfTurn },
    ],
  };
}
