export { core as curveCore } from '../runtime/core.js';
