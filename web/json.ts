/**
 * Motions as JSON files. Their schema is `tweenwarp/motion.schema.json`.
 * @module tweenwarp/json
 */
export { type JsonOptions, type MotionFile, motionToJSON, parseMotion } from './json/file.js';
export type { Json } from './json/codec.js';
