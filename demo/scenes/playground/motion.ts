import type { Object3D } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import type { Animator, Motion, Playback } from 'tweenwarp';
import { parseMotion } from 'tweenwarp/json';
import { toClip } from 'tweenwarp/three';

/** How much of an endless motion is scrubbed and exported. */
export const longestMs = 10_000;

// #region
// A file reaches only the objects that are named here.
export function read(text: string, toys: Object3D): Motion {
  const named = toys.children.map((toy) => [toy.name, toy] as const);
  return parseMotion(text, { targets: new Map(named) });
}

// If the text is wrong this throws, and the last play goes on.
export function replace(
  animator: Animator,
  text: string,
  toys: Object3D,
  last?: Playback,
): Playback {
  const playback = animator.play(toys, read(text, toys), {
    name: 'your motion',
    persist: true,
    overlay: false,
  });
  last?.cancel();
  return playback;
}

export function toGltf(text: string, toys: Object3D) {
  const motion = read(text, toys);
  const endless = motion.duration === Infinity;
  const clip = toClip(
    toys,
    motion,
    endless ? { duration: longestMs } : {},
  );
  return new GLTFExporter().parseAsync(toys, { animations: [clip] });
}
// #endregion
