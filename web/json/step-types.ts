// Every step that a file may hold. All else about a step is read from its type.
import { FOLLOW } from '../pose/follow.js';
import { MOVE_TO, ROTATE_TO, SCALE_TO } from '../pose/goal-steps.js';
import { LOOK_AT } from '../pose/look-at.js';
import { SCALE, SHEAR, TRANSLATE } from '../pose/relative-steps.js';
import { SHAKE } from '../pose/shake.js';
import { ORBIT, ROTATE } from '../pose/turn-steps.js';
import { CLIP } from '../sprites/clip.js';
import type { StepType } from '../timeline/extend.js';
import { CALL, LABEL, WAIT } from '../timeline/motion/builders.js';
import { COLOR_TO } from '../value/color-to.js';
import { FADE_TO } from '../value/fade-to.js';
import { SET, VALUES_TO } from '../value/property-steps.js';
import { EFFECTS } from '../warps/effects.js';
import { TRANSITIONS } from '../warps/transitions.js';

const STEPS: readonly StepType[] = [
  TRANSLATE,
  ROTATE,
  ORBIT,
  SCALE,
  SHEAR,
  FOLLOW,
  SHAKE,
  MOVE_TO,
  ROTATE_TO,
  SCALE_TO,
  LOOK_AT,
  COLOR_TO,
  FADE_TO,
  VALUES_TO,
  SET,
  CLIP,
  WAIT,
  LABEL,
  CALL,
];

/** Each with its `type` in a file. */
export function stepTypes(): Map<StepType, string> {
  const types = new Map(STEPS.map((type) => [type, type.name]));
  for (const type of [...EFFECTS, ...TRANSITIONS]) types.set(type, `warps.${type.name}`);
  return types;
}
