export { type JsonOptions, type MotionFile, motionToJSON, parseMotion } from './json/file.js';
export type { Json } from './json/codec.js';
