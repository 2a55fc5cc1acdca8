// The motion of the instances and objects workloads, for each engine: three endless yoyos in parallel, after
// each item's own delay. Tween.js eases its return runs differently, so results are compared before the first.
import { Easing, Group, Tween } from '@tweenjs/tween.js';
import { Euler, Matrix4, Vector3 } from 'three';
import * as tweenwarp from 'tweenwarp';
import { animate, withAnime } from './anime.js';
import { restPosition, sample } from './field.js';
import { withGsap } from './gsap.js';

export const SIZE = 1.5;
export const SPIN = Math.PI;
export const delayOf = (index) => (index * 37) % 500;
export const orbitOf = (index) => 1 + (index % 101) / 20;

/** `angle` is the orbit's: a number, or a function of the index. */
export function dance(angle) {
  const { orbit, parallel, rotate, scale, curves } = tweenwarp;
  const endless = { repeat: Infinity, yoyo: true };
  return parallel([
    scale(SIZE, { duration: 700, ease: curves.cubic.out, ...endless }),
    rotate(SPIN, { axis: [1, 0, 0], duration: 1300, ease: curves.quad.in, ...endless }),
    orbit(angle, { duration: 2000, ease: curves.sine.inOut, ...endless }),
  ]);
}

export function danceOfInstances(target) {
  const animator = new tweenwarp.Animator();
  animator.play(target, dance(orbitOf), { stagger: delayOf });
  return (time) => animator.update(time);
}

// Tween.js and GSAP animate three numbers an item, which `show(states)` turns into poses.
const restStates = (count) => Array.from({ length: count }, () => ({ size: 1, spin: 0, orbit: 0 }));

export function danceInTweenJs(count, show) {
  const states = restStates(count);
  const group = new Group();
  states.forEach((state, index) => {
    const yoyo = (goal, duration, easing) =>
      new Tween(state, group)
        .to(goal, duration)
        .easing(easing)
        .repeat(Infinity)
        .yoyo(true)
        .start(delayOf(index));
    yoyo({ size: SIZE }, 700, Easing.Cubic.Out);
    yoyo({ spin: SPIN }, 1300, Easing.Quadratic.In);
    yoyo({ orbit: orbitOf(index) }, 2000, Easing.Sinusoidal.InOut);
  });
  return (time) => {
    group.update(time);
    show(states);
  };
}

export function danceInGsap(count, show) {
  const states = restStates(count);
  const update = withGsap((timeline) =>
    states.forEach((state, index) => {
      const yoyo = (vars) => timeline.to(state, { ...vars, repeat: -1, yoyo: true }, delayOf(index) / 1000);
      yoyo({ size: SIZE, duration: 0.7, ease: 'power2.out' });
      yoyo({ spin: SPIN, duration: 1.3, ease: 'power1.in' });
      yoyo({ orbit: orbitOf(index), duration: 2, ease: 'sine.inOut' });
    }),
  );
  return (time) => {
    update(time);
    show(states);
  };
}

const DEGREES = 180 / Math.PI;

/** anime.js has no orbit, so its targets turn in place by that angle. */
export function danceInAnime(targets) {
  return withAnime(() =>
    targets.forEach((target, index) => {
      const yoyo = (values) =>
        animate(target, { ...values, delay: delayOf(index), loop: true, alternate: true });
      yoyo({ scale: SIZE, duration: 700, ease: 'outCubic' });
      yoyo({ rotateX: SPIN * DEGREES, duration: 1300, ease: 'inQuad' });
      yoyo({ rotateY: orbitOf(index) * DEGREES, duration: 2000, ease: 'inOutSine' });
    }),
  );
}

/** Three calls for all targets. Each loop then includes the delays, so only the first run is the same motion. */
export function groupedDanceInAnime(targets) {
  const yoyo = (values) =>
    animate(targets, { ...values, delay: (_, index) => delayOf(index), loop: true, alternate: true });
  return withAnime(() => {
    yoyo({ scale: SIZE, duration: 700, ease: 'outCubic' });
    yoyo({ rotateX: SPIN * DEGREES, duration: 1300, ease: 'inQuad' });
    yoyo({ rotateY: (_, index) => orbitOf(index) * DEGREES, duration: 2000, ease: 'inOutSine' });
  });
}

/** The sampled matrices in the first run, by three.js's maths. */
export function expectedDance(time, engine, count) {
  return sample(count, (index) => {
    const elapsed = Math.max(time - delayOf(index), 0);
    const size = 1 + (SIZE - 1) * (1 - (1 - elapsed / 700) ** 3);
    const spin = SPIN * (elapsed / 1300) ** 2;
    const orbit = (orbitOf(index) * (1 - Math.cos((Math.PI * elapsed) / 2000))) / 2;
    const inPlace = engine.startsWith('anime.js');
    const matrix = new Matrix4()
      .makeRotationFromEuler(new Euler(spin, inPlace ? orbit : 0, 0))
      .scale(new Vector3(size, size, size))
      .setPosition(...restPosition(index));
    return (inPlace ? matrix : matrix.premultiply(new Matrix4().makeRotationY(orbit))).elements;
  });
}
