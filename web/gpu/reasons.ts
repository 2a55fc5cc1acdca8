// Why the core is doing the work, as `reason` tells it.
import { Obstacle, PlanSize } from './generated.js';

export const NOTHING_YET = 'No pose or colour step has been shown yet.';
export const NO_INSTANCES = 'The plays drive no instances.';
export const DISPOSED = 'The target has been disposed of.';
export const ANOTHER_RENDERER = 'A renderer other than the given one has drawn the mesh.';
export const COMPILING = 'The shader is still compiling.';
export const CONTEXT_LOST = 'The WebGL context is lost.';
export const TOO_MANY_NUMBERS = 'The plays have more numbers than this GPU can take.';
export const ONLY = 'Every play has the option only.';
export const UNKNOWN_STEP = 'A step has no formula for the GPU.';
export const CLOCK_CHANGED =
  'The clock of a rotateTo that starts from a turning orientation has just changed.';

const OBSTACLES: Record<Exclude<Obstacle, Obstacle.None>, string> = {
  [Obstacle.NoLayers]: 'No play moves the instances any longer.',
  [Obstacle.SomeLanes]: 'Most blocks of 64 instances have a play that drives only some of them.',
  [Obstacle.TooLarge]: `There are too many layers or steps: a shader takes ${PlanSize.Layers} and ${PlanSize.Nodes} at most.`,
  [Obstacle.Accumulates]: 'A play has the accumulate option.',
  [Obstacle.LiveInputs]: 'A step such as lookAt reads the scene in every frame.',
  [Obstacle.OutsideIsBase]: "A play with outside: 'base' reads the array in every frame.",
  [Obstacle.ShiftedGoals]: 'An overlay of colours has taken on what another overlay left.',
  [Obstacle.TooFine]: 'A step is too short, beside the times around it, to be timed in floats.',
};

export const reasonFor = (obstacle: keyof typeof OBSTACLES) => OBSTACLES[obstacle];
