export { core as spriteCore } from '../runtime/core.js';
