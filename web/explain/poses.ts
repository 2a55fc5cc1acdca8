// Finds the pose of an object or of an instance.
import { BlockOutput } from '../pose/block-output.js';
import { poseCore } from '../pose/core.js';
import { Channel, StateField } from '../pose/generated.js';
import { ioFor, isFlatObject, isSpatialObject } from '../pose/object-io.js';
import { outputOf } from '../pose/object-output.js';
import type { Handle } from '../runtime/handles.js';
import { heap } from '../runtime/memory.js';
import { BLOCK_LANES, type Output } from '../timeline/extend.js';
import { explainPoseCore } from './core.js';
import type { ExplainedState } from './explanation.js';
import type { Source } from './source.js';

function axisNames(name: string, bits: number): string[] {
  const axes = ['x', 'y', 'z'].filter((_, axis) => bits & (1 << axis));
  return axes.length === 3 ? [name] : axes.map((axis) => `${name}.${axis}`);
}

function namesOf(channels: number): string[] {
  return [
    ...axisNames('position', (channels & Channel.Position) / Channel.PositionX),
    ...(channels & Channel.Orientation ? ['orientation'] : []),
    ...axisNames('scale', (channels & Channel.Scale) / Channel.ScaleX),
    ...(channels & Channel.Shear ? ['shear'] : []),
  ];
}

function partsOf(numbers: number[]): ExplainedState {
  return {
    position: numbers.slice(StateField.Position, StateField.Orientation),
    quaternion: numbers.slice(StateField.Orientation, StateField.Scale),
    scale: numbers.slice(StateField.Scale, StateField.Shear),
  };
}

/** With `shear` too, if it has any. */
function shearedPartsOf(numbers: number[]): ExplainedState {
  const shear = numbers.slice(StateField.Shear, StateField.Sizeof);
  return shear.some(Boolean) ? { ...partsOf(numbers), shear } : partsOf(numbers);
}

/** The pose that an object holds, if it has one. */
export function objectPose(object: object): ExplainedState {
  return isSpatialObject(object) || isFlatObject(object) ? partsOf([...ioFor(object).read()]) : {};
}

function sourceOf(output: Output, stack: Handle<'Stack'>, lane: number): Source {
  const report: Source['report'] = (count, address) =>
    explainPoseCore().explainPose(stack, count, lane, address);
  return { output, report, namesOf, stateOf: shearedPartsOf };
}

export function objectSources(object: object): Source[] {
  const output = outputOf(object);
  const [track] = output?.tracks ?? [];
  if (!output || !track) return [];
  const source = sourceOf(output, output.stacksOf(track)[0], 0);
  if (!isFlatObject(object)) return [source];
  // A 2D object's shear only counts its turns.
  return [{ ...source, namesOf: (channels) => namesOf(channels & ~Channel.Shear), stateOf: partsOf }];
}

/** The pose that a matrix holds, if it is affine. */
export function matrixPose(array: Float32Array, index: number): ExplainedState {
  const { matrixToState } = poseCore();
  const { f64, scratch } = heap();
  const state = f64.subarray(scratch >> 3, (scratch >> 3) + StateField.Sizeof);
  state.set(array.subarray(16 * index, 16 * index + 16));
  return matrixToState(scratch) ? partsOf([...state]) : {};
}

/** Of one matrix or point, if `output` holds those. */
export function blockSources(output: Output | undefined, index: number): Source[] {
  const stack = output instanceof BlockOutput && output.stackAt(Math.floor(index / BLOCK_LANES));
  return stack ? [sourceOf(output, stack, index % BLOCK_LANES)] : [];
}
