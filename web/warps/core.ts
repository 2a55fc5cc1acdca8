export { core as warpCore } from '../runtime/core.js';
