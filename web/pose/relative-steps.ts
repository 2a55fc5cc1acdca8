// The steps that change a pose by an amount.
import { finite, flag, isObject, oneOf, options, wrongType } from '../runtime/checks.js';
import {
  type Amount,
  type Kernel,
  type Motion,
  type Param,
  type Step,
  type TimingOptions,
  amount,
  stepMotion,
  stepOptions,
} from '../timeline/extend.js';
import {
  Channel,
  orbitKernel,
  rotateKernel,
  scaleKernel,
  shearKernel,
  translateKernel,
} from './generated.js';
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

export function relativeStep(
  name: string,
  kernel: Kernel,
  params: Param[],
  changes: number,
  from?: unknown,
  reads = 0,
): Step {
  const accumulates = kernel.closedForm && from === undefined;
  return { name, family: poseFamily, kernel, params, changes, reads, accumulates };
}

function isLocal(space: unknown, name: string): boolean {
  return oneOf(space, `${name}: space`, ['parent', 'local']) === 'local';
}

/** Which of +x, +y and +z a unit axis is for all instances, or -1. */
function mainAxisOf(axis: Param[]): number {
  return axis.indexOf(0) === axis.lastIndexOf(0) ? -1 : axis.indexOf(1);
}

type TurnParams = Record<'from' | 'angle' | 'axis', Param[]> & { mainAxis: number };

function turnStep<Others>(
  name: string,
  angle: Amount<number>,
  given: TurnOptions,
  kernel: Kernel & { params(params: TurnParams & NoInfer<Others>): Param[] },
  others: Others,
  changes: number,
): Step {
  const { from = 0, axis } = given;
  const angles = {
    from: amount(from, `${name}: from`, ANGLE),
    angle: amount(angle, `${name}: angle`, ANGLE),
  };
  const about = (axis: Param[]) =>
    relativeStep(
      name,
      kernel,
      kernel.params({ ...angles, axis, mainAxis: mainAxisOf(axis), ...others }),
      changes,
      given.from,
    );
  const givenAxis = axis === undefined ? undefined : amount(axis, `${name}: axis`, AXIS);
  const upright = [about(givenAxis ?? [0, 1, 0])];
  let flat: Step[] | undefined;
  const flatSteps = () => {
    const flatAxis = givenAxis ?? [0, 0, 1];
    const step = about(flatAxis);
    // A 2D object has no use for shear, so an entry of it counts the turns that its quaternion forgets.
    const turns =
      changes & Channel.Orientation &&
      (Number(angles.angle[0]) - Number(angles.from[0])) * Number(flatAxis[2]);
    const params = shearKernel.params({ entries: [turns, 0, 0, 0, 0, 0] });
    return turns ? [step, { ...step, kernel: shearKernel, params, changes: Channel.Shear }] : [step];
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
    local,
  });
  const step = relativeStep(
    'translate',
    translateKernel,
    params,
    Channel.Position,
    given.from,
    local ? Channel.Orientation : 0,
  );
  return stepMotion(step, given);
}

/** Turns in place by `angle` radians, any number of turns. */
export function rotate(angle: Amount<number>, settings?: RotateOptions): Motion {
  const given = stepOptions(settings, 'rotate', ['axis', 'from', 'space']);
  const { space = 'local' } = given;
  return stepMotion(
    turnStep('rotate', angle, given, rotateKernel, { local: isLocal(space, 'rotate') }, Channel.Orientation),
    given,
  );
}

/** Goes round a pivot by `angle` radians. */
export function orbit(angle: Amount<number>, settings?: OrbitOptions): Motion {
  const given = stepOptions(settings, 'orbit', ['axis', 'pivot', 'from', 'orient']);
  const { pivot = ORIGIN } = given;
  const orients = flag(given.orient, 'orbit: orient', true);
  const changes = Channel.Position | (orients ? Channel.Orientation : 0);
  return stepMotion(
    turnStep(
      'orbit',
      angle,
      given,
      orbitKernel,
      { pivot: amount(pivot, 'orbit: pivot', VECTOR), orients },
      changes,
    ),
    given,
  );
}

/** Multiplies the scale by `factor`. A negative one reflects. */
export function scale(factor: Amount<number | Vec3>, settings?: ScaleOptions): Motion {
  const given = stepOptions(settings, 'scale', ['from', 'pivot']);
  const { from = 1, pivot = ORIGIN } = given;
  const pivots = given.pivot !== undefined;
  const params = scaleKernel.params({
    from: amount(from, 'scale: from', FACTORS),
    factor: amount(factor, 'scale: factor', FACTORS),
    pivot: amount(pivot, 'scale: pivot', VECTOR),
    pivots,
  });
  return stepMotion(
    relativeStep('scale', scaleKernel, params, Channel.Scale | (pivots ? Channel.Position : 0), given.from),
    given,
  );
}

/** Adds to the object's own shear, which then turns with it. */
export function shear(amounts: ShearAmounts, settings?: TimingOptions): Motion {
  if (!isObject(amounts)) throw wrongType('shear: amounts', 'an object such as { xy: 0.5 }', amounts);
  const given = options<ShearAmounts>(amounts, 'shear', SHEAR_KEYS);
  const entries = SHEAR_KEYS.flatMap((key) =>
    amount(given[key] === undefined ? 0 : given[key], `shear: ${key}`, NUMBER),
  );
  const step = {
    ...relativeStep('shear', shearKernel, shearKernel.params({ entries }), Channel.Shear),
    needsMatrix: true,
  };
  return stepMotion(step, stepOptions(settings, 'shear'));
}
