/**
 * The animator, motions, curves, warps and sprites, and the API of Tween.js 25. As in Tween.js, the default export
 * holds that API in one object.
 * @module tweenwarp
 */
export { diagnostics, isSupported } from './runtime/core.js';

export * from './curves/index.js';

export * from './tween/index.js';
export { default } from './tween/index.js';

export * from './timeline/index.js';
export * from './keyframes/index.js';
export * from './pose/index.js';
export * from './value/index.js';
export * from './explain/index.js';
export * from './warps/index.js';
export * from './sprites/index.js';
