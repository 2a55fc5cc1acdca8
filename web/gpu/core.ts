import { coreWith } from '../runtime/core.js';
import { gpuPart } from '../runtime/parts.js';

/** @internal */
export const gpuCore = () => coreWith(gpuPart);
