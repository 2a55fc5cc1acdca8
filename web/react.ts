export { useAnimator } from './react/canvas.js';
export { useChase, useMotion } from './react/hooks.js';
export { Presence, type PresenceProps } from './react/presence.js';
