export { core as valueCore } from '../runtime/core.js';
