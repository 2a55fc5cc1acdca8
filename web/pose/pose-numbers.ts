// The numbers of an object that make its pose, by the names under which valuesTo reaches them.
import type { WrittenNumber } from '../timeline/extend.js';
import { Channel } from './generated.js';
import type { SpatialObject } from './object-io.js';

const AXES = ['x', 'y', 'z'];

export function poseNumbers(object: SpatialObject & { readonly rotation?: object }): WrittenNumber[] {
  const { position, scale, quaternion, rotation } = object;
  const numbers: WrittenNumber[] = [];
  const add = (holder: object | undefined, key: string, channel: number) => {
    if (holder) numbers.push({ holder, key, channel });
  };
  AXES.forEach((key, axis) => {
    add(position, key, Channel.PositionX << axis);
    add(scale, key, Channel.ScaleX << axis);
    // A 2D object also offers its position as its own x and y.
    if (!quaternion) return add(object, key, Channel.PositionX << axis);
    add(rotation, key, Channel.Orientation);
    add(quaternion, key, Channel.Orientation);
  });
  if (quaternion) add(quaternion, 'w', Channel.Orientation);
  else for (const key of ['rotation', 'angle']) add(object, key, Channel.Orientation);
  return numbers;
}
