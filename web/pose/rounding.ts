// A setter may round or clamp what it is given. The core would take the difference for a change from outside, and add
// it up frame after frame; so while an object still holds what its setter made of a number, that number is reported.
import { isObject } from '../runtime/checks.js';
import { Channel, StateField } from './generated.js';
import type { SpatialObject } from './object-io.js';

const channelAt = (index: number) =>
  index < StateField.Orientation
    ? Channel.Position
    : index < StateField.Scale
      ? Channel.Orientation
      : Channel.Scale;

/** Position, quaternion and scale come before the shear. */
const NUMBERS: number = StateField.Shear;

export class Rounding {
  private readonly given = new Float64Array(NUMBERS);
  private readonly held = new Float64Array(NUMBERS);

  /** Takes the rounding out of a pose that has just been read. */
  undo(pose: Float64Array, at: number): void {
    const { given, held } = this;
    for (let index = 0; index < NUMBERS; index++) {
      if (pose[at + index] === held[index]) pose[at + index] = given[index];
      else given[index] = held[index] = pose[at + index];
    }
  }

  noteGiven(pose: Float64Array, at: number, channels: number): void {
    copyChannels(pose, at, channels, this.given);
  }

  noteHeld(pose: Float64Array, at: number, channels: number): void {
    copyChannels(pose, at, channels, this.held);
  }
}

function copyChannels(pose: Float64Array, at: number, channels: number, out: Float64Array): void {
  for (let index = 0; index < NUMBERS; index++)
    if (channels & channelAt(index)) out[index] = pose[at + index];
}

const isAccessor = (point: object, key: string) =>
  key in point && !Object.getOwnPropertyDescriptor(point, key)?.writable;

const hasSetters = (point: object, x = 'x', y = 'y') =>
  isAccessor(point, x) || isAccessor(point, y) || isAccessor(point, 'z');

/** None for an object of plain fields, which needs no reading back. three.js's quaternion keeps what it is given. */
export function roundingOf(object: SpatialObject): Rounding | undefined {
  const { position, quaternion, scale } = object;
  // A particle holds its numbers itself.
  if (!isObject(position))
    return hasSetters(object) || hasSetters(object, 'scaleX', 'scaleY') ? new Rounding() : undefined;
  const ownQuaternion = quaternion && !('isQuaternion' in quaternion);
  const mayRound = hasSetters(position) || hasSetters(scale) || (ownQuaternion && hasSetters(quaternion));
  return mayRound ? new Rounding() : undefined;
}
