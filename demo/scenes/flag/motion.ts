import type { BufferGeometry } from 'three';
import {
  type Animator,
  type Playback,
  parallel,
  warps,
} from 'tweenwarp';
import { warpable } from 'tweenwarp/three';

const pin = ['left'] as const;
// A negative count sends the waves away from the pole.
const endless = { pin, waves: -1, repeat: Infinity };

const breeze = parallel([
  warps.waves3d({
    ...endless,
    amplitude: 0.2,
    wavelength: 2.1,
    duration: 1300,
  }),
  warps.waves3d({
    ...endless,
    amplitude: 0.035,
    wavelength: 0.8,
    duration: 710,
  }),
  warps.waves({
    ...endless,
    amplitude: 0.045,
    wavelength: 2.6,
    duration: 1700,
  }),
]);

const gust = warps.waves3d({
  pin,
  amplitude: 0.13,
  wavelength: 1.2,
  waves: -7,
  duration: 2000,
});

export function fly(animator: Animator, geometry: BufferGeometry) {
  const cloth = warpable(geometry);
  const wind = animator.play(cloth, breeze);
  let blowing: Playback | undefined;
  return {
    setWind(strength: number) {
      wind.weight = strength;
      wind.speed = 0.4 + strength;
    },
    // Warps add up, so each gust takes the place of the last.
    blow(fadeMs: number): Playback {
      blowing?.fadeOut(fadeMs);
      return (blowing = animator.play(cloth, gust));
    },
  };
}
