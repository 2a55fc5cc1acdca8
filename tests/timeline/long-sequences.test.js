// Long lists of steps are walked by sections. The results are checked against formulas and three.js, in any order
// of times; and the cost of a frame against that of a far shorter list.
import { Color, Euler, Object3D, Quaternion, Vector3 } from 'three';
import {
  Animator,
  call,
  colorTo,
  moveTo,
  parallel,
  rotate,
  rotateTo,
  scale,
  scaleTo,
  sequence,
  set,
  translate,
  valuesTo,
} from 'tweenwarp';
import { BOTH_PATHS, RIGS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const duration = 10;
const list = (count, step) => Array.from({ length: count }, (_, index) => step(index));
const progressOf = (index, ms) => Math.min(Math.max(ms / duration - index, 0), 1);
const X = new Vector3(1, 0, 0);
const Y = new Vector3(0, 1, 0);
const turn = (axis, angle) => new Quaternion().setFromAxisAngle(axis, angle);
const heading = (index) => new Quaternion().setFromEuler(new Euler(Math.sin(index), Math.cos(index) / 2, 0));

/** For each kind of step: its builder, and what it does to a pose at a progress. */
const STEPS = {
  moveTo: [
    (i) => moveTo([i % 7, 1, -i % 3], { duration }),
    (pose, i, p) => pose.position.lerp(new Vector3(i % 7, 1, -i % 3), p),
  ],
  scaleTo: [
    (i) => scaleTo(1 + (i % 3), { duration }),
    (pose, i, p) => pose.scale.lerp(new Vector3().setScalar(1 + (i % 3)), p),
  ],
  rotateTo: [(i) => rotateTo(heading(i), { duration }), (pose, i, p) => pose.quaternion.slerp(heading(i), p)],
  translate: [
    (i) => translate([Math.sin(i), 0, 0], { duration, from: [0.01, 0, 0] }),
    (pose, i, p) => (pose.position.x += 0.01 + (Math.sin(i) - 0.01) * p),
  ],
  walk: [
    () => translate([0.1, 0, 0], { duration, space: 'local' }),
    (pose, _, p) => pose.position.addScaledVector(X.clone().applyQuaternion(pose.quaternion), 0.1 * p),
  ],
  rotate: [
    (i) => rotate(0.3, { duration, axis: i % 2 ? X : Y }),
    (pose, i, p) => pose.quaternion.multiply(turn(i % 2 ? X : Y, 0.3 * p)),
  ],
  scale: [
    (i) => scale(1 + Math.sin(i) / 50, { duration }),
    (pose, i, p) => pose.scale.multiplyScalar(1 + (Math.sin(i) / 50) * p),
  ],
};

const GROUPS = {
  plain: [{}, (ms) => ms],
  eased: [{ ease: 'quad.in' }, (ms, length) => ms ** 2 / length],
  yoyo: [{ repeat: 1, yoyo: true }, (ms, length) => length - Math.abs(length - ms)],
};

describe.each(BOTH_PATHS)('on %s', (_, make) => {
  describe.each(Object.keys(GROUPS))('in a %s group', (group) => {
    test.each([
      'moveTo',
      'moveTo scaleTo rotateTo',
      'translate',
      'walk rotate scale',
      'moveTo scaleTo rotateTo translate walk rotate scale',
    ])('%s', (names) => {
      const [count, random, kinds] = [300, seeded(names.length), names.split(' ')];
      const steps = list(count, () => STEPS[kinds[Math.floor(random.between(0, kinds.length))]]);
      const [timing, innerTime] = GROUPS[group];
      const rig = make(70);
      const motion = sequence(
        steps.map(([build], index) => build(index)),
        timing,
      );
      const play = new Animator().play(rig.target, motion, { persist: true, paused: true, stagger: 3 });
      for (let trial = 0; trial < 25; trial++) {
        const ms = random.between(210, play.duration - 210);
        play.seek(ms);
        for (const instance of [0, 37, 69]) {
          const pose = new Object3D();
          const time = innerTime(ms - 3 * instance, count * duration);
          steps.forEach(([, apply], index) => apply(pose, index, progressOf(index, time)));
          const tolerance = rig.tolerance > 1e-9 ? 1e-3 : 1e-6;
          expectClose(rig.position(instance), pose.position, tolerance, `at ${ms}`);
          expectClose(
            new Vector3(1, 2, 3).applyQuaternion(rig.orientation(instance)),
            new Vector3(1, 2, 3).applyQuaternion(pose.quaternion),
            tolerance,
          );
        }
      }
    });
  });

  test('each instance reaches its own goals, and adds its own amounts', () => {
    const [rig, own] = [make(3), (index) => (instance) => [index * instance, 0, 0]];
    const goals = sequence(list(100, (index) => moveTo(own(index), { duration })));
    const shifts = sequence(list(100, () => translate((instance) => [0, instance, 0], { duration })));
    const animator = new Animator();
    for (const motion of [goals, shifts]) animator.play(rig.target, motion);
    animator.advance(705);
    expectClose(rig.position(2), [2 * 69.5, 2 * 70.5, 0], 1e-3);
  });

  test('a turn that has come back to its start holds that, long after', () => {
    const [rig, animator] = [make(), new Animator()];
    animator.play(rig.target, rotate(1, { duration: 1000 }));
    const nod = rotateTo(heading(1), { duration, delay: 200, repeat: 1, yoyo: true });
    animator.play(rig.target, sequence([nod, ...list(100, STEPS.moveTo[0])]));
    for (const ms of [800, 10]) animator.advance(ms);
    expect(rig.orientation().angleTo(turn(Y, 0.2))).toBeLessThan(2e-3);
  });

  test('overlapping turns are the same at any frame rate, and after going back', () => {
    const motion = parallel(
      list(100, (index) => rotateTo(heading(index), { duration: 25, delay: 10 * index })),
    );
    const [smooth, jumpy] = [make(), make()];
    const animator = new Animator();
    animator.play(smooth.target, motion);
    for (let frame = 0; frame < 777; frame++) animator.advance(1);
    const play = new Animator().play(jumpy.target, motion, { persist: true, paused: true });
    for (const ms of [990, 15, 777]) play.seek(ms);
    // Each turn starts from what was shown at its start, when the one before was 10 ms in.
    const start = new Quaternion();
    for (let index = 0; index < 77; index++) start.slerp(heading(index), 10 / 25);
    for (const rig of [smooth, jumpy])
      expect(rig.orientation().angleTo(start.clone().slerp(heading(77), 7 / 25))).toBeLessThan(2e-3);
  });
});

test('values, colours and what is set follow a long sequence both ways', () => {
  const target = { x: 0, word: 'none', color: new Color(0, 0, 0) };
  const steps = list(200, (i) =>
    parallel([
      set({ word: `w${i}` }),
      valuesTo({ x: i * i }, { duration }),
      colorTo(i % 2 ? 'white' : 'black', { duration }),
    ]),
  );
  const play = new Animator().play(target, sequence(steps), { persist: true, paused: true });
  for (const index of [150, 3, 199, 64, 65, 16]) {
    play.seek(duration * (index + 0.5));
    // Halfway in lightness between black and white is an eighth of the light.
    expectClose([target.x, target.color.g], [(index ** 2 + (index - 1) ** 2) / 2, 0.125], 1e-6);
    expect(target.word).toBe(`w${index}`);
  }
});

test('each call of a long sequence fires once a pass, in order', () => {
  const fired = [];
  const animator = new Animator();
  const calls = list(200, (index) => call(() => fired.push(index), { delay: duration }));
  animator.play(sequence(calls, { repeat: 1 }));
  for (const ms of [5, 700, 1, 1290, 9, 1000, 2000]) animator.advance(ms);
  expect(fired).toEqual(list(400, (index) => index % 200));
});

describe('a frame costs about the same with forty times the steps', () => {
  const object = () => new Object3D();
  const CASES = {
    goals: [object, STEPS.moveTo[0]],
    'relative steps': [object, (index) => (index % 2 ? STEPS.walk : STEPS.rotate)[0](index)],
    'overlapping turns': [
      object,
      (index) => rotateTo(heading(index), { duration: 2 * duration, delay: index ? -duration : 0 }),
    ],
    'staggered instances': [() => RIGS.array(64).target, STEPS.translate[0], { repeat: 1, ease: 'quad.in' }],
    values: [() => ({ x: 0 }), (index) => valuesTo({ x: index }, { duration })],
    calls: [object, () => call(() => {}, { delay: duration })],
  };

  test.each(Object.keys(CASES))('%s', (name) => {
    const [makeTarget, step, timing] = CASES[name];
    const cost = (count) => {
      const animator = new Animator();
      animator.play(makeTarget(), sequence(list(count, step), timing), { stagger: 1 });
      animator.advance((count * duration) / 4);
      // The best of several rounds is little affected by other work on the machine.
      const rounds = list(10, () => {
        const start = performance.now();
        for (let frame = 0; frame < 100; frame++) animator.advance(1);
        return performance.now() - start;
      });
      animator.cancel();
      return Math.min(...rounds);
    };
    expect(cost(8000)).toBeLessThan(8 * cost(200));
  });
});
