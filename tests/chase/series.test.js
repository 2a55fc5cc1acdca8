// Seeded series of chases, plays and scrubs on one target.
import { Mesh } from 'three';
import {
  Animator,
  colorTo,
  moveTo,
  orbit,
  parallel,
  rotate,
  rotateTo,
  scaleTo,
  translate,
  valuesTo,
} from 'tweenwarp';
import { RIGS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const SEEDS = 40;

const scenes = {
  'a mesh'() {
    const mesh = new Mesh();
    const { material } = mesh;
    const read = () => (mesh.updateMatrix(), [...mesh.matrix.elements, ...material.color, material.opacity]);
    return { target: mesh, read, tolerance: 1e-6 };
  },
  'some instances'() {
    const { target } = RIGS.array(6);
    return { target, read: () => [...target], tolerance: 1e-3 };
  },
};

function callOn(target, random) {
  const vector = (least, most) => [0, 1, 2].map(() => random.between(least, most));
  const goals = [
    (timing) => moveTo(vector(-3, 3), timing),
    (timing) => moveTo({ y: random() }, timing),
    (timing) => scaleTo(vector(1, 2), timing),
    (timing) => rotateTo(vector(-1, 1), timing),
  ];
  if (target.isMesh) {
    goals.push((timing) => colorTo(vector(0.3, 0.7), timing));
    goals.push((timing) => valuesTo({ material: { opacity: random() } }, timing));
  }
  const moves = [
    (timing) => translate(vector(-1, 1), { ...timing, space: 'local' }),
    (timing) => rotate(1, timing),
    (timing) => orbit(1, timing),
  ];
  const only = target.isMesh || random.chance(0.5) ? undefined : [random.integer(0, 2), random.integer(3, 5)];
  const timing = { duration: random.between(100, 900) };
  if (random.chance(0.65)) {
    const motion = parallel(Array.from({ length: random.integer(1, 2) }, () => random.pick(goals)()));
    const options = { only, ...timing, bounce: random.between(-0.5, 0.5) };
    return (animator) => animator.chase(target, motion, options);
  }
  const motion = random.chance(0.2)
    ? random.pick(moves)({ ...timing, repeat: Infinity, yoyo: true })
    : random.pick([...goals, ...moves])(timing);
  const overwrite = random.pick([false, 'auto']);
  return (animator) => animator.play(target, motion, { only, overwrite, at: animator.time });
}

/** The states after each of twelve calls, with updates `frame` milliseconds apart. */
function run(makeScene, seed, frame) {
  const [animator, random, { target, read, tolerance }] = [new Animator(), seeded(seed), makeScene()];
  const states = [];
  animator.advance(0);
  for (let call = 0; call < 12; call++) {
    const before = read();
    callOn(target, random)(animator);
    animator.advance(0);
    expectClose(read(), before, tolerance, `seed ${seed}: call ${call} jumps`);
    for (let left = random.between(5, 250); left > 0; left -= frame) animator.advance(Math.min(frame, left));
    states.push(...read());
  }
  animator.stop();
  return { states, tolerance };
}

test.each(Object.entries(scenes))(
  'on %s, no call jumps and the frame rate does not matter',
  (_, makeScene) => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { states, tolerance } = run(makeScene, seed, Infinity);
      expectClose(run(makeScene, seed, 1000 / 60).states, states, tolerance, `seed ${seed}`);
    }
  },
);
