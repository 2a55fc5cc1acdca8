export { core as timingCore } from '../runtime/core.js';
