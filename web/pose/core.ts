import { coreWith } from '../runtime/core.js';
import { aimPart, followPart, pointsPart, posePart } from '../runtime/parts.js';

/** @internal */
export const poseCore = () => coreWith(posePart);

/** @internal */
export const followCore = () => coreWith(followPart);

/** @internal */
export const aimCore = () => coreWith(aimPart);

/** @internal */
export const pointsCore = () => coreWith(pointsPart);
