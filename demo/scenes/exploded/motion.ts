import type { Vector3 } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import {
  type Animator,
  type Playback,
  deg,
  fadeTo,
  moveTo,
  on,
  parallel,
  rotate,
  scaleTo,
  translate,
  valuesTo,
} from 'tweenwarp';
import type { Part } from './engine.js';

// #region
export function rig(animator: Animator, parts: Part[]) {
  // Endless, so it rides on top of whatever else happens.
  for (const { mesh, msPerTurn: duration } of parts) {
    if (!duration) continue;
    const spin = { axis: [1, 0, 0], duration, repeat: Infinity };
    animator.play(mesh, rotate(deg(360), spin));
  }

  // It persists, so the slider can scrub it at any time.
  const apart = parts.map(({ mesh, offset, delay }) =>
    on(mesh, translate(offset, { delay, ease: 'cubic.inOut' })),
  );
  const explosion = animator.play(parallel(apart), { persist: true });

  // A new goal blends in over any that are still under way.
  function highlight(chosen?: Part): Playback {
    const looks = parts.map((part) => {
      const fade = fadeTo(!chosen || part === chosen ? 1 : 0.2);
      const grow = scaleTo(part === chosen ? 1.18 : 1);
      return on(part.mesh, parallel([grow, fade]));
    });
    const timing = { duration: 350, ease: 'sine.inOut' };
    return animator.play(parallel(looks, timing));
  }

  return { explosion, highlight };
}

export function pilot(animator: Animator, controls: OrbitControls) {
  let flight: Playback | undefined;
  // The user may take the camera back at any moment.
  controls.addEventListener('start', () => flight?.stop());

  return {
    // It swings round the subject, never through it.
    flyTo(eye: Vector3, around: Vector3): Playback {
      const timing = { duration: 1200, ease: 'cubic.inOut' };
      const swing = moveTo(eye, { around, ...timing });
      return (flight = animator.play(controls.object, swing, {
        overwrite: 'auto',
        outside: 'ignore',
      }));
    },

    // Called every frame, since the subject moves.
    face: ({ x, y, z }: Vector3) =>
      animator.chase(controls.target, valuesTo({ x, y, z }), {
        duration: 600,
      }),
  };
}
// #endregion
