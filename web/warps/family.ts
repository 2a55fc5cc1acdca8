import { wrongType } from '../runtime/checks.js';
import type { StepFamily } from '../timeline/extend.js';
import { WarpOutput } from './warp-output.js';
import { Warpable } from './warpable.js';

export const warpFamily: StepFamily = {
  ordered: true,
  movesWhileFading: true,
  count(target, name) {
    if (!(target instanceof Warpable))
      throw wrongType(`${name}: the target`, 'a Grid or warpable(geometry)', target);
    target.state().refresh();
    return 1;
  },
  attach(track, operations) {
    const target = (track.target as Warpable).state();
    target.output ??= new WarpOutput(track.scheduler, target);
    (target.output as WarpOutput).add(track, operations);
  },
};
