export { gpuInstances } from './gpu/instances.js';
export { type GpuMatrices, gpuMatrices } from './gpu/matrices.js';
export type { GpuTarget } from './gpu/target.js';
