export { spriteView } from './pixi/sprite-view.js';
export { type PlaneOptions, warpable } from './pixi/warpable.js';
