export type { KeyInterpolation, KeyTangents, KeyframesOptions } from './arguments.js';
export { keyframes } from './keyframes.js';
