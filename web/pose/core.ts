export { core as poseCore } from '../runtime/core.js';
