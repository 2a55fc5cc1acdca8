import { BufferAttribute, BufferGeometry, Points } from 'three';
import { Animator, curves, moveTo } from 'tweenwarp';
import { points } from 'tweenwarp/three';
import { faster } from '../floors.js';
import { helix, restPosition, sample } from '../scenes/field.js';

const DURATION = 2000;
const STAGGER = 0.001;

export default {
  title: '1,000,000 points moving from one layout to another, staggered',
  items: 1_000_000,
  // Every frame that is timed falls between the last point's start and the first one's end.
  checkTimes: [500, 1000],
  step: 0.15,
  scene(count) {
    const positions = new Float32Array(3 * count);
    for (let index = 0; index < count; index++) positions.set(restPosition(index), 3 * index);
    const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
    return { count, positions, cloud: new Points(geometry), goals: helix(count) };
  },
  read: ({ count, positions }) => sample(count, (index) => positions.subarray(3 * index, 3 * index + 3)),
  engines: {
    tweenwarp({ cloud, goals }) {
      const animator = new Animator();
      const motion = moveTo(goals, { duration: DURATION, ease: curves.cubic.inOut });
      animator.play(points(cloud), motion, { stagger: STAGGER });
      return (time) => animator.update(time);
    },
    // It keeps no bounds, as such a loop seldom does.
    loop({ count, positions, cloud, goals }) {
      const starts = positions.slice();
      return (time) => {
        for (let index = 0, at = 0; index < count; index++, at += 3) {
          const phase = Math.min(Math.max((time - index * STAGGER) / DURATION, 0), 1);
          const rest = 2 - 2 * phase;
          const share = phase < 0.5 ? 4 * phase * phase * phase : 1 - (rest * rest * rest) / 2;
          positions[at] = starts[at] + (goals[at] - starts[at]) * share;
          positions[at + 1] = starts[at + 1] + (goals[at + 1] - starts[at + 1]) * share;
          positions[at + 2] = starts[at + 2] + (goals[at + 2] - starts[at + 2]) * share;
        }
        cloud.geometry.attributes.position.needsUpdate = true;
      };
    },
  },
  floors: [faster('loop', 4)],
};
