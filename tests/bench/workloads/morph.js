import * as tweenwarp from 'tweenwarp';
import { faster } from '../floors.js';
import { animate, commitChanges, getInstances, stagger } from '../scenes/anime.js';
import { field, helix, readMatrices } from '../scenes/field.js';

const DURATION = 2000;
const STAGGER = 0.01;

export default {
  title: '100,000 instances moving from one layout to another, staggered',
  items: 100_000,
  // Every frame that is timed falls between the last instance's start and the first one's end.
  checkTimes: [500, 1000],
  step: 0.2,
  scene: (count) => ({ ...field(count), goals: helix(count) }),
  read: readMatrices,
  engines: {
    tweenwarp({ matrices, goals }) {
      const { Animator, curves, moveTo } = tweenwarp;
      const animator = new Animator();
      const motion = moveTo(goals, { duration: DURATION, ease: curves.cubic.inOut });
      animator.play(matrices, motion, { stagger: STAGGER });
      return (time) => animator.update(time);
    },
    'anime.js'({ mesh, goals }) {
      const [x, y, z] = [0, 1, 2].map((axis) => (_, index) => goals[3 * index + axis]);
      const timing = { duration: DURATION, ease: 'inOutCubic', delay: stagger(STAGGER) };
      const animation = animate(getInstances(mesh), {
        x,
        y,
        z,
        ...timing,
        composition: 'none',
        autoplay: false,
      });
      return (time) => {
        animation.seek(time);
        commitChanges(mesh);
      };
    },
  },
  floors: [faster('anime.js', 20)],
};
