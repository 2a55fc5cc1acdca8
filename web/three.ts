/**
 * Targets made from three.js's instanced meshes, point clouds and geometries, and motions to and from its clips.
 * @module tweenwarp/three
 */
export { attribute } from './three/attribute.js';
export { type Framing, type FramingOptions, framing } from './three/framing.js';
export type { Instances } from './three/handle.js';
export { instances } from './three/instances.js';
export { type Cloud, points } from './three/points.js';
export { gridGeometry, warpable } from './three/warpable.js';
export { spriteMesh } from './three/sprite-mesh.js';
export { fromClip } from './three/from-clip.js';
export { type ToClipOptions, toClip } from './three/to-clip/index.js';
