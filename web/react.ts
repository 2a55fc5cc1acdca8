/**
 * Hooks and a component for React Three Fiber.
 * @module tweenwarp/react
 */
export { useAnimator } from './react/canvas.js';
export { type MotionSource, useChase, useMotion } from './react/hooks.js';
export type { TargetRef } from './react/ref-effect.js';
export { Presence, type PresenceProps } from './react/presence.js';
