import { coreWith } from '../runtime/core.js';
import { curvePart } from '../runtime/parts.js';

/** @internal */
export const curveCore = () => coreWith(curvePart);
