import { coreWith } from '../runtime/core.js';
import { spritePart } from '../runtime/parts.js';

/** @internal */
export const spriteCore = () => coreWith(spritePart);
