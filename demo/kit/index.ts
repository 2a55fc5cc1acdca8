// What scenes are made with: start at scene.ts. The three.js set-up is imported by itself, from three.ts.
export { type Control, type Controls, type ScrubBar, formatCount } from './controls.js';
export { element } from './dom.js';
export { attribute, indexes, program, texture, webgl } from './gl.js';
export { onArrowKey } from './input.js';
export { seededRandom } from './random.js';
export type { Scene, Stage } from './scene.js';
export { runLoop } from './loop.js';
