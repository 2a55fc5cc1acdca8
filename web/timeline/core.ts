import { coreWith } from '../runtime/core.js';
import { chasePart, timingPart } from '../runtime/parts.js';

/** @internal */
export const timingCore = () => coreWith(timingPart);

/** @internal */
export const chaseCore = () => coreWith(chasePart);
