// All that a feature (poses, values, warps, sprites) may use of the timeline.
export { forEachBlock } from './instances/blocks.js';
export {
  INSTANCES,
  type InstanceArray,
  type InstanceMatrices,
  type InstancesTarget,
} from './instances/instance-arrays.js';
export { type ByInstance } from './instances/selection.js';
export { type Amount, type Reader, amount, readComponents } from './motion/amounts.js';
export { stepMotion, stepOptions } from './motion/builders.js';
export { type Motion } from './motion/motion.js';
export { type Marker, type Param, type Step, type StepFamily } from './motion/step.js';
export { type TimingOptions } from './motion/timing.js';
export { firstMember, hasMembers } from './output/drivers.js';
export { Output, type Writer } from './output/output.js';
export { BLOCK_LANES, type Places, Tier, type Track, writeLanes } from './output/track.js';
export { endAll } from './playback/ending.js';
export { type Scheduler } from './playback/scheduler.js';
export type { Kernel } from './motion/kernel.js';
