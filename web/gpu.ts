/**
 * Instances whose poses and colours are computed on the GPU, in WebGL2.
 * @module tweenwarp/gpu
 */
export { gpuInstances } from './gpu/instances.js';
export { type GpuMatrices, gpuMatrices } from './gpu/matrices.js';
export type { GpuTarget } from './gpu/target.js';
