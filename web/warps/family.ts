import { isObject, wrongType } from '../runtime/checks.js';
import { type StepFamily, warnOfSharedFloats } from '../timeline/extend.js';
import { WarpOutput } from './warp-output.js';
import { type WarpTarget, Warpable } from './warpable.js';

/** The way to warp an object of three.js or PixiJS. */
function remedyFor(value: unknown): string | undefined {
  if (!isObject(value)) return undefined;
  const { geometry = value } = value;
  if (isObject(geometry) && geometry.isBufferGeometry) return 'use warpable(geometry) from tweenwarp/three';
  if (isObject(geometry) && geometry.verticesX) return 'use warpable(meshPlane) from tweenwarp/pixi';
  if (value.toLocal)
    return 'show its texture on a MeshPlane, and use warpable(meshPlane) from tweenwarp/pixi';
}

/** Adds to an error about `value` the adapter to use for it, if there is one. */
export function suggestWarpable(error: TypeError, value: unknown): TypeError {
  const remedy = remedyFor(value);
  return remedy ? new TypeError(`${error.message}; ${remedy}`) : error;
}

const outputsOf = ({ output }: WarpTarget) => [output];

export const warpFamily: StepFamily = {
  ordered: true,
  movesWhileFading: true,
  count(target, name) {
    if (!(target instanceof Warpable))
      throw suggestWarpable(wrongType(`${name}: the target`, 'a Grid or warpable(geometry)', target), target);
    target.state().refresh();
    return 1;
  },
  attach(track, operations) {
    const target = (track.target as Warpable).state();
    target.output ??= new WarpOutput(track.scheduler, target);
    (target.output as WarpOutput).add(track, operations);
    const { array } = target.vertices.positions;
    warnOfSharedFloats(track, { array, offset: 0, width: 3 }, target, outputsOf);
  },
};
