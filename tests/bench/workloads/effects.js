// A game's short effects: what a frame costs includes building and starting them, and ending the old ones.
import { Easing, Group, Tween } from '@tweenjs/tween.js';
import { Object3D } from 'three';
import { Animator, curves, moveTo, parallel, scaleTo } from 'tweenwarp';
import { fasterThanAll } from '../floors.js';
import { animate, withAnimeStarting } from '../scenes/anime.js';
import { sample } from '../scenes/field.js';
import { gsap, withGsapRoot } from '../scenes/gsap.js';

const PER_FRAME = 200;
const DURATION = 300;
const STEP = 16;
/** An object is taken again in the frame after its effect has ended. */
const POOL_FRAMES = 20;

const goalOf = (index, round) => ({
  x: (index % 17) + (round % 5) + 0.5,
  y: (index % 13) - (round % 3) + 0.25,
  z: (index % 7) + (round % 2) + 0.75,
  size: 1.5 + ((index + round) % 4) / 4,
});

/** The frame function: `update(time)`, and then `start(object, goal, time)` for the next objects of the pool. */
function startingEffects(objects, update, start) {
  return (time) => {
    update(time);
    const frame = time / STEP;
    const first = (frame % POOL_FRAMES) * PER_FRAME;
    for (let index = first; index < first + PER_FRAME; index++)
      start(objects[index], goalOf(index, Math.floor(frame / POOL_FRAMES)), time);
  };
}

function expectedPose(index, time) {
  const sinceFirst = Math.max(time - Math.floor(index / PER_FRAME) * STEP, 0);
  const round = Math.floor(sinceFirst / (POOL_FRAMES * STEP));
  const progress = 1 - (1 - Math.min((sinceFirst % (POOL_FRAMES * STEP)) / DURATION, 1)) ** 2;
  const from = round ? goalOf(index, round - 1) : { x: 0, y: 0, z: 0, size: 1 };
  const to = goalOf(index, round);
  return ['x', 'y', 'z', 'size', 'size', 'size'].map((key) => from[key] + (to[key] - from[key]) * progress);
}

export default {
  title: 'on every frame, 200 pooled Object3D each start a freshly built move and scale of 300 ms',
  items: PER_FRAME * POOL_FRAMES,
  step: STEP,
  // Every frame starts effects, so none may be left out.
  checkTimes: Array.from({ length: 45 }, (_, frame) => (frame + 1) * STEP),
  scene: (count) => Array.from({ length: count }, () => new Object3D()),
  read: (objects) => sample(objects.length, (index) => [...objects[index].position, ...objects[index].scale]),
  expected: (time, engine, count) => sample(count, (index) => expectedPose(index, time)),
  engines: {
    tweenwarp(objects) {
      const animator = new Animator();
      return startingEffects(
        objects,
        (time) => animator.update(time),
        (object, { x, y, z, size }, time) => {
          const timing = { duration: DURATION, ease: curves.quad.out };
          animator.play(object, parallel([moveTo([x, y, z], timing), scaleTo(size, timing)]), { at: time });
        },
      );
    },
    'tween.js'(objects) {
      const group = new Group();
      const start = (target, goal, time) =>
        new Tween(target, group).to(goal, DURATION).easing(Easing.Quadratic.Out).start(time);
      return startingEffects(
        objects,
        // With `false`, the group drops the tweens that have ended.
        (time) => group.update(time, false),
        ({ position, scale }, { x, y, z, size }, time) => {
          start(position, { x, y, z }, time);
          start(scale, { x: size, y: size, z: size }, time);
        },
      );
    },
    gsap: (objects) =>
      startingEffects(objects, withGsapRoot(), ({ position, scale }, { x, y, z, size }) => {
        const duration = DURATION / 1000;
        gsap.to(position, { x, y, z, duration, ease: 'power1.out' });
        gsap.to(scale, { x: size, y: size, z: size, duration, ease: 'power1.out' });
      }),
    'anime.js': (objects) =>
      startingEffects(objects, withAnimeStarting(), (object, { x, y, z, size }) =>
        animate(object, { x, y, z, scale: size, duration: DURATION, ease: 'outQuad' }),
      ),
  },
  floors: [fasterThanAll(1.5)],
};
