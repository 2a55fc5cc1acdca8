// The absolute steps, which blend whatever the steps before them give toward a goal.
import {
  type Amount,
  type Motion,
  type Param,
  type TimingOptions,
  amount,
  stepMotion,
  stepOptions,
} from '../timeline/extend.js';
import { Channel } from './generated.js';
import { poseFamily } from './family.js';
import { FACTORS, ORIENTATION, type Orientation, VECTOR, type Vec3 } from './readers.js';

function goalMotion(
  name: string,
  kernel: string,
  params: Param[],
  changes: Channel,
  timing?: TimingOptions,
): Motion {
  const step = {
    name,
    family: poseFamily,
    kernel,
    params,
    changes,
    absolute: true,
    grounded: true,
    accumulates: true,
  };
  return stepMotion(step, stepOptions(timing, name));
}

/** Moves to `position`, from wherever it is. */
export function moveTo(position: Amount<Vec3>, timing?: TimingOptions): Motion {
  const params = [...amount(position, 'moveTo: position', VECTOR), 0];
  return goalMotion('moveTo', 'vectorTo', params, Channel.Position, timing);
}

/** Brings the scale to `size`. */
export function scaleTo(size: Amount<number | Vec3>, timing?: TimingOptions): Motion {
  const params = [...amount(size, 'scaleTo: size', FACTORS), 1];
  return goalMotion('scaleTo', 'vectorTo', params, Channel.Scale, timing);
}

/** Turns to `orientation` the short way: a quaternion, an Euler, or three angles in XYZ order. */
export function rotateTo(orientation: Amount<Orientation>, timing?: TimingOptions): Motion {
  const params = amount(orientation, 'rotateTo: orientation', ORIENTATION);
  return goalMotion('rotateTo', 'rotateTo', params, Channel.Orientation, timing);
}
