import { readComponents } from '../timeline/extend.js';
import { length } from './warpable.js';

export type Point =
  readonly [x: number, y: number] | readonly number[] | { readonly x: number; readonly y: number };

export function readPoint(value: unknown, name: string): [x: number, y: number] {
  const point: number[] = [];
  readComponents(value, name, 'xy', point);
  return [length(point[0], name), length(point[1], name)];
}
