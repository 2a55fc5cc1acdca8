// The absolute steps, which blend whatever the steps before them give toward a goal.
import {
  type Amount,
  type Kernel,
  type Motion,
  type Param,
  type TimingOptions,
  amount,
  stepMotion,
  stepOptions,
} from '../timeline/extend.js';
import { Channel, rotateToKernel, vectorToKernel } from './generated.js';
import { poseFamily } from './family.js';
import { FACTORS, ORIENTATION, type Orientation, VECTOR, type Vec3 } from './readers.js';

const ALL_AXES = { keepsX: false, keepsY: false, keepsZ: false };

function goalMotion(
  name: string,
  kernel: Kernel,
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
    accumulates: kernel.closedForm,
  };
  return stepMotion(step, stepOptions(timing, name));
}

/** Moves to `position`, from wherever it is. */
export function moveTo(position: Amount<Vec3>, timing?: TimingOptions): Motion {
  const params = vectorToKernel.params({
    goal: amount(position, 'moveTo: position', VECTOR),
    scales: false,
    ...ALL_AXES,
  });
  return goalMotion('moveTo', vectorToKernel, params, Channel.Position, timing);
}

/** Brings the scale to `size`. */
export function scaleTo(size: Amount<number | Vec3>, timing?: TimingOptions): Motion {
  const params = vectorToKernel.params({
    goal: amount(size, 'scaleTo: size', FACTORS),
    scales: true,
    ...ALL_AXES,
  });
  return goalMotion('scaleTo', vectorToKernel, params, Channel.Scale, timing);
}

/** Turns to `orientation` the short way: a quaternion, an Euler, or three angles in XYZ order. */
export function rotateTo(orientation: Amount<Orientation>, timing?: TimingOptions): Motion {
  const params = rotateToKernel.params({ goal: amount(orientation, 'rotateTo: orientation', ORIENTATION) });
  return goalMotion('rotateTo', rotateToKernel, params, Channel.Orientation, timing);
}
