import {
  type Animator,
  deg,
  on,
  orbit,
  parallel,
  rotate,
  scale,
} from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import type { Sky } from './sky.js';

export const year = 24_000;

// #region
const turn = deg(360);
const loop = (duration: number) => ({ duration, repeat: Infinity });

export function revolve(animator: Animator, sky: Sky) {
  const { sun, planet, moon, belt, lapsAYear } = sky;
  const rocks = instances(belt);
  const pivot = planet.position;
  const laps = (rock: number) => turn * lapsAYear(rock);

  const orbits = parallel([
    // Round the planet's starting place, then round the sun.
    on(moon, orbit(turn, { pivot, ...loop(year / 6) })),
    on([planet, moon], orbit(turn, loop(year))),
    on(rocks, orbit(laps, loop(year))),
  ]);

  const spins = parallel([
    on(sun, rotate(turn, loop(year))),
    on(planet, rotate(turn, loop(year / 8))),
    on(rocks, rotate(turn, { axis: [1, 1, 0], ...loop(3000) })),
  ]);

  const beat = { ...loop(1500), yoyo: true, ease: 'sine.inOut' };
  const pulses = parallel([
    on(sun, scale(1.12, beat)),
    on(rocks, scale(2, beat), { stagger: 9000 / belt.count }),
  ]);

  // A switch eases its play's speed or weight.
  return {
    Orbit: [animator.play(orbits), 'speed'],
    Spin: [animator.play(spins), 'speed'],
    Pulse: [animator.play(pulses), 'weight'],
  } as const;
}
// #endregion
