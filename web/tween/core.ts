export { core as tweenCore } from '../runtime/core.js';
