// Followers of moving goals. The engines smooth by different curves, so the goals stand still at first, and results are
// compared once all have arrived.
import { Object3D } from 'three';
import { Animator, moveTo } from 'tweenwarp';
import { faster } from '../floors.js';
import { sample } from '../scenes/field.js';
import { gsap, withGsapRoot } from '../scenes/gsap.js';

const STEP = 16;
const STILL_UNTIL = 100 * STEP;

/** The frame function: `aim(index, x, y, z)` for every object, and then `update(time)`. */
function aimingAll(count, update, aim) {
  return (time) => {
    const phase = Math.max(time - STILL_UNTIL, 0) / 500;
    const [sine, cosine] = [Math.sin(phase), Math.cos(phase)];
    for (let index = 0; index < count; index++)
      aim(index, (index % 17) + sine, (index % 13) + cosine, (index % 7) + sine * cosine);
    update(time);
  };
}

export default {
  title: '1,000 Object3D, each given a freshly built goal for its position on every frame',
  items: 1000,
  step: STEP,
  checkTimes: [STILL_UNTIL],
  scene: (count) => Array.from({ length: count }, () => new Object3D()),
  read: (objects) => sample(objects.length, (index) => [...objects[index].position]),
  engines: {
    tweenwarp(objects) {
      const animator = new Animator();
      return aimingAll(
        objects.length,
        (time) => animator.update(time),
        (index, x, y, z) => animator.chase(objects[index], moveTo([x, y, z])),
      );
    },
    gsap(objects) {
      const update = withGsapRoot();
      const setters = objects.map(({ position }) =>
        ['x', 'y', 'z'].map((key) => gsap.quickTo(position, key, { duration: 0.4, ease: 'power3' })),
      );
      return aimingAll(objects.length, update, (index, x, y, z) => {
        const [xTo, yTo, zTo] = setters[index];
        xTo(x);
        yTo(y);
        zTo(z);
      });
    },
  },
  floors: [faster('gsap', 1)],
};
