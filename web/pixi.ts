/**
 * Targets and displays made from the objects of PixiJS 8.
 * @module tweenwarp/pixi
 */
export { spriteView } from './pixi/sprite-view.js';
export { type PlaneOptions, warpable } from './pixi/warpable.js';
