import { coreWith } from '../runtime/core.js';
import { tweenPart } from '../runtime/parts.js';

/** @internal */
export const tweenCore = () => coreWith(tweenPart);
