import { coreWith } from '../runtime/core.js';
import { warpPart } from '../runtime/parts.js';

/** @internal */
export const warpCore = () => coreWith(warpPart);
