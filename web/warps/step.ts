// What the builders of all warps share: the family, and the options and params that every warp has.
import { type Ease, toCurve } from '../curves/ease.js';
import { finite, isList, oneOf, outOfRange, whole, wrongType } from '../runtime/checks.js';
import {
  type Motion,
  type StepFamily,
  type StepType,
  type TimingOptions,
  stepMotion,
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
  attach(track, operations) {
    const target = track.target as Warpable;
    ((target.output ??= new WarpOutput(track.scheduler, target)) as WarpOutput).add(track, operations);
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
  const options: Record<string, { check(value: never, name: string): unknown }> = {};
  for (const [key, option] of Object.entries(own)) {
    if (typeof option !== 'function') continue;
    options[key] = {
      check: (value, name) => (option(value, name), isList(value) ? Array.from(value) : value),
    };
  }
  const type: StepType<undefined, EffectOptions & Record<string, never>> = {
    name,
    family,
    options: options as never,
    readsTarget: true,
    check({ options: { smooth, envelope, waves } }) {
      if (envelope !== undefined) toCurve(envelope, `${name}: envelope`);
      const halves = 2 * waves;
      if (smooth !== 'phase' || !(halves % 1)) return;
      const nearest = `${Math.floor(halves) / 2} or ${Math.ceil(halves) / 2}`;
      throw outOfRange(`${name}: waves`, `a multiple of 0.5 with smooth: 'phase', such as ${nearest}`, waves);
    },
    lower({ options: given }, { target }) {
      const { extent, tiled } = (target as Warpable).vertices;
      if (traits.tiled && !tiled) throw new TypeError(`${name}: it needs a Grid made with tiled: true`);
      const header = { smooth: MODES.length, fade: 0, waves: 0, pin: 0, center: [0, 0] };
      const params = Object.entries<Option | number[]>({ ...header, ...own }).flatMap(([key, option]) => {
        const value = typeof option === 'function' ? option(given[key], `${name}: ${key}`) : option;
        return typeof value === 'function' ? value(extent[3], extent[4]) : value;
      });
      const { envelope, center } = given;
      const operation: WarpStep = {
        name,
        family,
        kernel: traits.kernel ?? name,
        params: params.map(Number),
        custom: traits.custom,
        halfTurn: traits.halfTurn,
        envelope: envelope === undefined ? envelope : toCurve(envelope, `${name}: envelope`),
        liveCenter: isList(center) ? undefined : center,
      };
      return [operation];
    },
  };
  return stepMotion(type, undefined, settings as never);
}
