import { coreWith } from '../runtime/core.js';
import { valuePart } from '../runtime/parts.js';

/** @internal */
export const valueCore = () => coreWith(valuePart);
