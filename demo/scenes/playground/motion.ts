import type { Object3D } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import type { Animator, Motion, Playback } from 'tweenwarp';
import { parseMotion } from 'tweenwarp/json';
import { toClip } from 'tweenwarp/three';

/** How much of an endless motion is scrubbed and exported. */
export const longestMs = 10_000;

// #region
// A file can name only these objects.
export function read(text: string, toys: Object3D): Motion {
  const [box, ball, ring] = toys.children;
  return parseMotion(text, { targets: { box, ball, ring } });
}

export function play(
  animator: Animator,
  text: string,
  toys: Object3D,
): Playback {
  return animator.play(toys, read(text, toys), {
    name: 'your motion',
    persist: true,
    overlay: false,
  });
}

export async function toGltf(text: string, toys: Object3D) {
  const motion = read(text, toys);
  const endless = motion.duration === Infinity;
  const duration = endless ? longestMs : undefined;
  const clip = toClip(toys, motion, { duration });

  // glTF has no tracks for colours or opacity.
  const poses = /^[^.]+\.(position|quaternion|scale)$/;
  const lost = clip.tracks.filter(({ name }) => !poses.test(name));
  clip.tracks = clip.tracks.filter(({ name }) => poses.test(name));

  const animations = clip.tracks.length ? [clip] : [];
  const exporter = new GLTFExporter();
  const gltf = await exporter.parseAsync(toys, { animations });
  return { gltf, lost: lost.map(({ name }) => name) };
}
// #endregion
