export { Animator, type AnimatorOptions } from './playback/animator.js';
export { type GroupOptions, call, label, on, parallel, sequence, wait } from './motion/builders.js';
export type { Motion } from './motion/motion.js';
export type { PlayOptions, Playback, PlaybackState } from './playback/playback.js';
export type { ByInstance, SpreadOptions, Stagger } from './instances/selection.js';
export { type StaggerOptions, stagger } from './instances/stagger.js';
export { type StaggerGridOptions, staggerGrid } from './instances/stagger-grid.js';
export type { TimingOptions } from './motion/timing.js';
export type { Amount } from './motion/amounts.js';
