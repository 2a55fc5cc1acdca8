// All that a feature (poses, values, warps, sprites) may use of the timeline.

// Instances.
export { BLOCK_LANES, type Places, forEachBlock, writeLanes } from './instances/blocks.js';
export {
  copyInstance,
  endLane,
  firstLane,
  hasLane,
  readBlock,
  readBlockInto,
  writeBlock,
} from './instances/fields.js';
export {
  type BoundsOwner,
  INSTANCES,
  type InstanceField,
  type InstanceMatrices,
  type InstanceOwner,
  type InstanceParts,
  type InstancesTarget,
  type Layout,
  isInstances,
  suggestAdapter,
  unsuited,
} from './instances/instance-arrays.js';
export { INNER, firstMember, hasMembers, innerTarget, isDestroyed } from './instances/members.js';
export { type Offload, offloadedTargets, syncArrays } from './instances/offload.js';
export type { ByInstance, Selection } from './instances/selection.js';

// Describing a step, and lowering it.
export {
  type Adjuster,
  type Amount,
  AmountType,
  type Numbers,
  type Param,
  implied,
  readComponents,
} from './motion/amounts.js';
export { type Argument, Choice, FLAG, type Form } from './motion/arguments.js';
export { Direction } from './generated.js';
export { type GoalOptions, goalTraits, lowerGoal } from './motion/goal-from.js';
export type { Kernel } from './motion/kernel.js';
export { type Motion, nodeOf } from './motion/motion.js';
export { stepMotion } from './motion/step-motion.js';
export type { Marker, Operation, Step, StepContext, StepTraits, StepType } from './motion/step.js';
export type { TimingOptions } from './motion/timing.js';

// Playing it.
export { type Locator, locators } from './output/twins.js';
export { warnOfSharedFloats } from './output/shared-floats.js';
export { Tier } from './generated.js';
export {
  type LateWriter,
  Output,
  type Scheduler,
  SoloOutput,
  type StepFamily,
  type Track,
  type Writer,
  type WrittenNumber,
  writeLate,
} from './output/output.js';
