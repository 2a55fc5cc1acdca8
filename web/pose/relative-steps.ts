// The steps that change a pose by an amount.
import { finite, flag, isObject, oneOf, options, wrongType } from '../runtime/checks.js';
import {
  type Amount,
  type Motion,
  type Param,
  type Step,
  type TimingOptions,
  amount,
  stepMotion,
  stepOptions,
} from '../timeline/extend.js';
import { Channel, translateKernel } from './generated.js';
import { isFlatTarget, poseFamily } from './family.js';
import { ANGLE, AXIS, FACTORS, NUMBER, VECTOR, type Vec3 } from './readers.js';

export interface TranslateOptions extends TimingOptions {
  from?: Amount<Vec3>;
  /** `'parent'` by default; `'local'` moves along the object's own axes. */
  space?: 'parent' | 'local';
}

export interface TurnOptions extends TimingOptions {
  from?: Amount<number>;
  /** y by default, and z for 2D objects. */
  axis?: Amount<Vec3>;
}

export interface RotateOptions extends TurnOptions {
  /** `'local'` by default: the axis is the object's own. */
  space?: 'parent' | 'local';
}

export interface OrbitOptions extends TurnOptions {
  /** The origin by default. */
  pivot?: Amount<Vec3>;
  /** Whether the orientation turns too; it does by default. */
  orient?: boolean;
}

export interface ScaleOptions extends TimingOptions {
  from?: Amount<number | Vec3>;
  /** Scales the position about this point as well. */
  pivot?: Amount<Vec3>;
}

const SHEAR_KEYS = ['xy', 'xz', 'yx', 'yz', 'zx', 'zy'] as const;

/** `xy` moves x in proportion to y, and so on. */
export type ShearAmounts = { [Key in (typeof SHEAR_KEYS)[number]]?: Amount<number> };

const ORIGIN = [0, 0, 0];

/** A step whose kernel has its own name. */
export function relativeStep(
  name: string,
  params: Param[],
  changes: number,
  from?: unknown,
  reads = 0,
): Step {
  return { name, family: poseFamily, kernel: name, params, changes, reads, accumulates: from === undefined };
}

function isLocal(space: unknown, name: string): number {
  return Number(oneOf(space, `${name}: space`, ['parent', 'local']) === 'local');
}

/** Which of +x, +y and +z a unit axis is for all instances, or -1. */
function mainAxisOf(axis: Param[]): number {
  return axis.indexOf(0) === axis.lastIndexOf(0) ? -1 : axis.indexOf(1);
}

function turnStep(
  name: string,
  angle: Amount<number>,
  given: TurnOptions,
  pivot: Param[],
  setting: number,
  changes: number,
): Step {
  const { from = 0, axis } = given;
  const angles = [...amount(from, `${name}: from`, ANGLE), ...amount(angle, `${name}: angle`, ANGLE)];
  const about = (direction: Param[]) =>
    relativeStep(
      name,
      [...angles, ...direction, ...pivot, mainAxisOf(direction), setting],
      changes,
      given.from,
    );
  const upright = [about(axis === undefined ? [0, 1, 0] : amount(axis, `${name}: axis`, AXIS))];
  let flat: Step[] | undefined;
  const flatSteps = () => {
    const step = axis === undefined ? about([0, 0, 1]) : upright[0];
    const [start, end, , , z] = step.params as number[];
    // A 2D object has no use for shear, so an entry of it counts the turns that its quaternion forgets.
    const turns = changes & Channel.Orientation && (end - start) * z;
    return turns
      ? [step, { ...step, kernel: 'shear', params: [turns, 0, 0, 0, 0, 0], changes: Channel.Shear }]
      : [step];
  };
  return { resolve: (target) => (isFlatTarget(target) ? (flat ??= flatSteps()) : upright), ...upright[0] };
}

/** Degrees as radians. */
export function deg(degrees: number): number {
  return (finite(degrees, 'deg: degrees') * Math.PI) / 180;
}

/** Moves by `offset`. */
export function translate(offset: Amount<Vec3>, settings?: TranslateOptions): Motion {
  const given = stepOptions(settings, 'translate', ['from', 'space']);
  const { from = ORIGIN, space = 'parent' } = given;
  const local = isLocal(space, 'translate');
  const params = translateKernel.params({
    from: amount(from, 'translate: from', VECTOR),
    offset: amount(offset, 'translate: offset', VECTOR),
    local: local === 1,
  });
  const step = relativeStep('translate', params, Channel.Position, given.from, local && Channel.Orientation);
  return stepMotion({ ...step, kernel: translateKernel }, given);
}

/** Turns in place by `angle` radians, any number of turns. */
export function rotate(angle: Amount<number>, settings?: RotateOptions): Motion {
  const given = stepOptions(settings, 'rotate', ['axis', 'from', 'space']);
  const { space = 'local' } = given;
  return stepMotion(
    turnStep('rotate', angle, given, [], isLocal(space, 'rotate'), Channel.Orientation),
    given,
  );
}

/** Goes round a pivot by `angle` radians. */
export function orbit(angle: Amount<number>, settings?: OrbitOptions): Motion {
  const given = stepOptions(settings, 'orbit', ['axis', 'pivot', 'from', 'orient']);
  const { pivot = ORIGIN } = given;
  const orients = Number(flag(given.orient, 'orbit: orient', true));
  const changes = Channel.Position | (orients && Channel.Orientation);
  return stepMotion(
    turnStep('orbit', angle, given, amount(pivot, 'orbit: pivot', VECTOR), orients, changes),
    given,
  );
}

/** Multiplies the scale by `factor`. A negative one reflects. */
export function scale(factor: Amount<number | Vec3>, settings?: ScaleOptions): Motion {
  const given = stepOptions(settings, 'scale', ['from', 'pivot']);
  const { from = 1, pivot = ORIGIN } = given;
  const pivots = Number(given.pivot !== undefined);
  const params = [
    ...amount(from, 'scale: from', FACTORS),
    ...amount(factor, 'scale: factor', FACTORS),
    ...amount(pivot, 'scale: pivot', VECTOR),
    pivots,
  ];
  return stepMotion(
    relativeStep('scale', params, Channel.Scale | (pivots && Channel.Position), given.from),
    given,
  );
}

/** Adds to the object's own shear, which then turns with it. */
export function shear(amounts: ShearAmounts, settings?: TimingOptions): Motion {
  if (!isObject(amounts)) throw wrongType('shear: amounts', 'an object such as { xy: 0.5 }', amounts);
  const given = options<ShearAmounts>(amounts, 'shear', SHEAR_KEYS);
  const params = SHEAR_KEYS.flatMap((key) =>
    amount(given[key] === undefined ? 0 : given[key], `shear: ${key}`, NUMBER),
  );
  return stepMotion(relativeStep('shear', params, Channel.Shear), stepOptions(settings, 'shear'));
}
