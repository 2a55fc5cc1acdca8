import type { Camera, Vector3 } from 'three';
import {
  type Animator,
  colorTo,
  deg,
  fadeTo,
  from,
  label,
  lookAt,
  moveTo,
  on,
  orbit,
  parallel,
  sequence,
  stagger,
  translate,
} from 'tweenwarp';
import type { Rover } from './rover.js';

// #region
export function productPage(
  animator: Animator,
  camera: Camera,
  { parts, apart, body, wheel, scout, marker }: Rover,
  onLabel: (section?: string) => void,
) {
  const defaults = { ease: 'power2.inOut' };
  const away = parallel([translate({ y: 3 }), fadeTo(0)]);
  animator.play(parts, from(away, { defaults }), {
    stagger: stagger({ total: 600, from: 'center' }),
  });
  animator.play(
    scout,
    orbit(deg(360), { duration: 9000, repeat: Infinity }),
  );

  const flight = (eye: number[], subject: typeof body) =>
    on(camera, parallel([moveTo(eye), lookAt(subject)]));
  const tour = sequence(
    [
      label('Rover'),
      flight([-5, 4, 8], body),
      on(
        parts,
        translate((index) => apart[index]),
        { at: '<' },
      ),
      label('Inside'),
      flight([4, -0.5, 5], wheel),
      label('Wheel'),
      flight([0, 3, 12], scout),
      label('Scout'),
    ],
    { defaults },
  );
  const page = animator.play(tour, {
    persist: true,
    paused: true,
    onLabel,
  });

  return {
    page,
    scroll: (share: number) => page.scrub(share),
    paint: (color: string) => animator.play(body, colorTo(color)),
    point: (place: Vector3) => animator.chase(marker, moveTo(place)),
  };
}
// #endregion
