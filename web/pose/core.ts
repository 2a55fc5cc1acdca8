import { coreWith } from '../runtime/core.js';
import { aimPart, followPart, posePart } from '../runtime/parts.js';

/** @internal */
export const poseCore = () => coreWith(posePart);

/** @internal */
export const followCore = () => coreWith(followPart);

/** @internal */
export const aimCore = () => coreWith(aimPart);
