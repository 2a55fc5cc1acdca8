import { coreWith } from '../runtime/core.js';
import { explainPosePart, explainValuePart } from '../runtime/parts.js';

/** @internal */
export const explainPoseCore = () => coreWith(explainPosePart);

/** @internal */
export const explainValueCore = () => coreWith(explainValuePart);
