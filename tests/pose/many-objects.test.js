// Many objects that play alike are evaluated in batches. Nothing that a user can see may tell them from lone ones.
import { Euler, Object3D, Quaternion, Vector3 } from 'three';
import { Animator, diagnostics, orbit, parallel, rotate, scale, translate } from 'tweenwarp';
import { RIGS, distance, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { applyReference, build, matrixFrom, poseFrom, randomMatrix, randomNode } from './reference.js';

const KINDS = ['translate', 'rotate', 'orbit', 'scale', 'wait', 'moveTo', 'scaleTo'];
const spin = rotate(1, { repeat: Infinity });

/** The same steps for one object: by its own amounts, and with all times multiplied by `pace`. */
function variantOf(node, index, pace) {
  const own = (value) => (typeof value === 'function' ? value(index) : value);
  const allOwn = (values) =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, own(value)]));
  const options = allOwn(node.options);
  for (const key of ['duration', 'delay', 'repeatDelay']) if (options[key]) options[key] *= pace;
  const children = node.children?.map((child) => variantOf(child, index, pace));
  return { kind: node.kind, amount: (node.kind === 'shear' ? allOwn : own)(node.amount), options, children };
}

function expectPose(actual, expected, context) {
  const size = Math.max(10, distance(expected, Array(16).fill(0)));
  expectClose(actual, expected, 1e-9 * size, context);
}

function spinning(count) {
  const animator = new Animator();
  const objects = Array.from({ length: count }, () => new Object3D());
  const plays = objects.map((object) => animator.play(object, spin));
  animator.advance(0);
  for (let frame = 0; frame < 10; frame++) animator.advance(10);
  return { animator, objects, plays };
}

afterEach(() => expect(diagnostics().usedBytes).toBe(0));

test('frames take no memory, however many objects play alike', () => {
  const { animator } = spinning(0);
  for (let index = 0; index < 100; index++) animator.play(new Object3D(), spin);
  const before = diagnostics().usedBytes;
  for (let frame = 0; frame < 10; frame++) animator.advance(10);
  expect(diagnostics().usedBytes).toBe(before);
  animator.stop();
});

test('each with its own start, speed, times and amounts follows the formulas', () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const rig = RIGS.objects(75);
    const nodes = [0, 1].map(() => randomNode(random, { kinds: KINDS, depth: 2 }));
    const animator = new Animator();
    const members = rig.target.map((object, index) => {
      if (seed % 2) rig.setMatrix(index, randomMatrix(random));
      const node = variantOf(nodes[index % 2], index, seed % 3 ? 1 + (index % 5) / 4 : 1);
      const timing = { at: random.between(0, 300), speed: random.pick([1, 1, 0.5]) };
      animator.play(object, build(node), timing);
      return { node, ...timing, rest: rig.matrix(index) };
    });
    for (let frame = 0, now = 0; frame < 16; frame++, now += random.between(0, 20 * frame)) {
      animator.update(now);
      members.forEach(({ node, at, speed, rest }, index) => {
        // Each is the only instance of its play, which matters to a shake's noise.
        const expected = applyReference([{ node, time: (now - at) * speed }], poseFrom(rest), 0);
        expectPose(rig.matrix(index), matrixFrom(expected), `seed ${seed}, frame ${frame}, object ${index}`);
        const { rotation, quaternion } = rig.target[index];
        expectClose(quaternion.angleTo(quaternion.clone().setFromEuler(rotation)), 0, 1e-6);
      });
    }
    animator.stop();
  }
});

test.each([1000, 1000 / 3])(
  'a stepped yoyo of %d ms jumps in the same frames as on a lone object',
  (duration) => {
    const motion = translate([10, 0, 0], { duration, ease: 'steps(10)', repeat: Infinity, yoyo: true });
    const [lone, many] = [1, 40].map((count) => {
      const animator = new Animator();
      const objects = Array.from({ length: count }, () => new Object3D());
      animator.play(objects, motion);
      const shown = Array.from({ length: 600 }, (_, frame) => {
        animator.update((frame * 1000) / 60);
        return objects.at(-1).position.x;
      });
      animator.stop();
      return shown;
    });
    expect(many).toEqual(lone);
    // At 1800 ms, both have a fifth of the way left to go.
    if (duration === 1000) expect(lone[108]).toBe(2);
  },
);

test('one play on an array, with stagger and stretch, follows the formulas', () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const rig = RIGS.objects(50);
    const node = randomNode(random, { kinds: KINDS, depth: 2 });
    const rest = rig.matrix(0);
    const stretch = (index) => 1 + (index % 3);
    const animator = new Animator();
    animator.play(rig.target, build(node), { stagger: 7, stretch });
    for (let frame = 0, now = 0; frame < 14; frame++, now += random.between(0, 40 * frame)) {
      animator.update(now);
      for (let index = 0; index < 50; index++) {
        const time = (now - 7 * index) / stretch(index);
        const expected = matrixFrom(applyReference([{ node, time }], poseFrom(rest), index));
        expectPose(rig.matrix(index), expected, `seed ${seed}, frame ${frame}, object ${index}`);
      }
    }
    animator.stop();
  }
});

test('whatever is done to them, they move as they would each in an animator of its own', () => {
  for (let seed = 0; seed < 40; seed++) {
    const random = seeded(seed);
    const motions = [spin, ...[0, 1].map(() => build(randomNode(random, { kinds: KINDS, depth: 1 })))];
    const shared = new Animator();
    const pairs = Array.from({ length: 60 }, () =>
      [shared, new Animator()].map((animator) => ({ animator, object: new Object3D(), plays: [] })),
    );
    const play = (motion, persist) => (each) =>
      each.plays.unshift(each.animator.play(each.object, motion, { persist }));
    const actions = (amount) => [
      play(random.pick(motions), random.chance(0.3)),
      ({ object }) => (object.position.x += amount),
      ({ object }) => object.rotateZ(amount),
      ({ object }) => (object.updateMatrix(), (object.matrixAutoUpdate = false)),
      ({ plays }) => (plays[0].speed = amount),
      ({ plays }) => (plays[0].weight = amount),
      ({ plays }) => plays[0].fadeOut(500 * amount),
      ({ plays }) => plays[0].state === 'finished' || plays[0].seek(500 * amount),
      ...['pause', 'resume', 'stop', 'cancel'].map((method) => (each) => each.plays.at(-1)[method]()),
    ];
    for (const motion of motions.slice(seed % 2, 2)) pairs.flat().forEach(play(motion, seed % 4 === 3));
    for (let frame = 0; frame < 50; frame++) {
      for (let count = random.pick([0, 1, 3, 12]); count--;)
        random.pick(pairs).forEach(random.pick(actions(random.between(0.1, 1))));
      const ms = random.between(5, 60);
      const wrote = pairs.map(([, alone]) => alone.animator.advance(ms)).includes(true);
      expect(shared.advance(ms)).toBe(wrote);
      pairs.forEach((pair, index) => {
        const [actual, expected] = pair.map(
          ({ object }) => (object.matrixAutoUpdate && object.updateMatrix(), object.matrix),
        );
        expectPose(actual, expected, `seed ${seed}, frame ${frame}, object ${index}`);
      });
    }
    for (const { animator } of pairs.flat()) animator.stop();
  }
});

test('a channel that no step changes keeps its very bits, even an orientation that is not quite a unit', () => {
  const animator = new Animator();
  const objects = Array.from({ length: 50 }, () => new Object3D());
  for (const object of objects) object.quaternion.set(0, 0.6001, 0, 0.8);
  animator.play(objects, translate([1, 0, 0], { duration: 200 }));
  for (let frame = 0; frame <= 20; frame++) animator.advance(10);
  for (const { position, quaternion } of objects) expect([position.x, quaternion.y]).toEqual([1, 0.6001]);
});

test.each(['get', 'set'])('a %ster may stop any of them in mid-frame, and none jumps or is lost', (kind) => {
  const { animator, objects, plays } = spinning(100);
  animator.play(objects[40], translate([1, 0, 0], { repeat: Infinity }));
  let armed = false;
  const act = () => {
    if (!armed) return;
    armed = false;
    for (const index of [20, 39, 41, 90]) plays[index].pause().resume();
    plays[45].stop();
  };
  // Object 42 has the accessor, and shares a batch with 39, 41 and 45.
  let { w } = objects[42].quaternion;
  Object.defineProperty(objects[42].quaternion, '_w', {
    get: () => (kind === 'get' && act(), w),
    set(value) {
      if (kind === 'set') act();
      w = value;
    },
  });
  armed = true;
  for (let frame = 0; frame < 10; frame++) animator.advance(10);
  objects.forEach(({ quaternion }, index) =>
    expectClose(
      new Euler().setFromQuaternion(quaternion).y,
      index === 45 ? 0.11 : 0.2,
      1e-9,
      `object ${index}`,
    ),
  );
  animator.stop();
});

test('one that cannot be read fails alone', () => {
  const { animator, objects } = spinning(100);
  Object.defineProperty(objects[50].scale, 'x', {
    get() {
      throw new Error('unreadable');
    },
  });
  expect(() => animator.advance(100)).toThrow('unreadable');
  for (const index of [49, 51]) expectClose(objects[index].rotation.y, 0.2, 1e-9);
  animator.cancel();
  expect(() => animator.advance(0)).toThrow('unreadable');
});

test('a play of three steps holds under 850 bytes of the core, if others have its structure', () => {
  const animator = new Animator();
  for (let index = 0; index < 200; index++) {
    const timing = { duration: 500 + index, repeat: Infinity, yoyo: true };
    animator.play(new Object3D(), parallel([scale(2, timing), rotate(index, timing), orbit(1, timing)]));
  }
  animator.advance(16);
  expect(diagnostics().usedBytes / 200).toBeLessThan(850);
  animator.stop();
});

test('objects whose steps differ only in settings keep their own', () => {
  const animator = new Animator();
  const objects = Array.from({ length: 9 }, () => new Object3D());
  const axisOf = (index) => new Vector3().setComponent(index % 3, 1);
  objects.forEach((object, index) => animator.play(object, rotate(1, { axis: axisOf(index).toArray() })));
  animator.advance(500);
  objects.forEach(({ quaternion }, index) =>
    expectClose([...quaternion], [...new Quaternion().setFromAxisAngle(axisOf(index), 0.5)], 1e-12),
  );
  animator.stop();
});
