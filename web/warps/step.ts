// What the builders of all warps share: the family, and the options and params that every warp has.
import { type Ease, toCurve } from '../curves/ease.js';
import { finite, isList, oneOf, outOfRange, whole, wrongType } from '../runtime/checks.js';
import {
  type Motion,
  type StepFamily,
  type TimingOptions,
  stepMotion,
  stepOptions,
} from '../timeline/extend.js';
import { type HalfTurn, type WarpStep, WarpOutput } from './warp-output.js';
import { Warpable } from './warpable.js';

export type Edge = 'left' | 'right' | 'bottom' | 'top';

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

/** What an option gives its kernel. A function gives it from the target's width and height. */
type Argument = number | boolean | number[] | ((width: number, height: number) => Argument);

/** Checks an option, which is undefined if it was left out. A constant stands for an argument without an option. */
export type Option = ((value: never, name: string) => Argument) | number | boolean;

/** A warp's options. Past those of `CommonParams` in cpp/warp/active_warps.cpp, they are its kernel's arguments, in order. */
export type Options = Readonly<Record<string, Option>>;

export const EDGES: readonly Edge[] = ['left', 'right', 'bottom', 'top'];
/** As `Mode` in cpp/warp/active_warps.cpp, where a transition comes next. */
const MODES = ['fade', 'none', 'phase'];

const family: StepFamily = {
  ordered: true,
  movesWhileFading: true,
  count(target, name) {
    if (!(target instanceof Warpable))
      throw wrongType(`${name}: the target`, 'a Grid or warpable(geometry)', target);
    target.refresh?.();
    return 1;
  },
  attach(track) {
    const target = track.target as Warpable;
    ((target.output ??= new WarpOutput(track.scheduler, target)) as WarpOutput).add(track);
  },
};

export const seed = (value: unknown = 0, name: string): number => whole(value, name, -Infinity) >>> 0;

export function pin(edges: unknown = [], name: string): number {
  if (!Array.isArray(edges)) throw wrongType(name, 'an array of edges', edges);
  return edges.reduce((pins, edge) => pins | (1 << EDGES.indexOf(oneOf(edge, name, EDGES))), 0);
}

/** The options that all effects take. Only those with a wavelength have a phase to open. */
export function effect(own: Options, usual = 'fade'): Options {
  return {
    smooth: (mode: unknown = usual, name) =>
      MODES.indexOf(oneOf(mode, name, MODES.slice(0, own.wavelength ? 3 : 2))),
    fade: (time: unknown, name) => (time === undefined ? -1 : finite(time, name, 0)),
    pin,
    // It stays on this side, with the step.
    envelope: () => [],
    ...own,
  };
}

interface Traits extends Pick<WarpStep, 'custom'> {
  readonly kernel?: string;
  readonly halfTurn?: HalfTurn;
  /** It moves whole tiles, and so needs a tiled grid. */
  readonly tiled?: boolean;
}

/** Checks a builder's options, and makes the motion. Its kernel is the one called `name`, unless `traits` say. */
export function warp(
  name: string,
  settings: TimingOptions | undefined,
  own: Options = {},
  traits: Traits = {},
): Motion {
  const label = `${name}: `;
  const keys = Object.keys(own).filter((key) => typeof own[key] === 'function');
  const given = stepOptions(settings, name, keys) as EffectOptions & Record<string, never>;
  const header = { smooth: MODES.length, fade: 0, waves: 0, pin: 0, center: [0, 0] };
  const values = Object.entries<Option | number[]>({ ...header, ...own }).map(([key, option]) =>
    typeof option === 'function' ? option(given[key], label + key) : option,
  );
  const { smooth, envelope, center } = given;
  const halves = 2 * given.waves;
  if (smooth === 'phase' && halves % 1) {
    const nearest = `${Math.floor(halves) / 2} or ${Math.ceil(halves) / 2}`;
    throw outOfRange(
      `${label}waves`,
      `a multiple of 0.5 with smooth: 'phase', such as ${nearest}`,
      halves / 2,
    );
  }
  const step: WarpStep = {
    name,
    family,
    kernel: traits.kernel ?? name,
    custom: traits.custom,
    halfTurn: traits.halfTurn,
    envelope: envelope === undefined ? envelope : toCurve(envelope, `${label}envelope`),
    liveCenter: isList(center) ? undefined : center,
    resolve(target) {
      const { extent, tiled } = (target as Warpable).vertices;
      if (traits.tiled && !tiled) throw new TypeError(`${label}it needs a Grid made with tiled: true`);
      const params = values.flatMap((value) =>
        typeof value === 'function' ? value(extent[3], extent[4]) : value,
      );
      return [{ ...step, params: params.map(Number) }];
    },
  };
  return stepMotion(step, given);
}
