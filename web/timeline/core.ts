import { coreWith } from '../runtime/core.js';
import { timingPart } from '../runtime/parts.js';

/** @internal */
export const timingCore = () => coreWith(timingPart);
