import { BoxGeometry, Color, InstancedMesh, Mesh, Object3D, Quaternion, Vector3 } from 'three';
import {
  Animator,
  colorTo,
  fadeTo,
  moveTo,
  parallel,
  rotate,
  rotateTo,
  scaleTo,
  sequence,
  translate,
  valuesTo,
} from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { BOTH_PATHS, RIGS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { fromOklab, toOklab } from '../value/oklab.js';
import { IntegratedSpring, SPRINGS } from './spring.js';

const turnOf = (vector) =>
  new Quaternion().setFromAxisAngle(new Vector3(...vector).normalize(), Math.hypot(...vector));

test('the worked example', () => {
  const [animator, dot] = [new Animator(), new Object3D()];
  const spring = { stiffness: 100, damping: 10 };
  animator.chase(dot, moveTo([10, 0, 0]), spring);
  animator.advance(200);
  expect(dot.position.x).toBeCloseTo(8.494, 3);
  animator.chase(dot, moveTo([-5, 0, 0]), spring);
  animator.advance(200);
  expect(dot.position.x).toBeCloseTo(-1.21, 3);
});

describe.each(SPRINGS)('%s spring', (_, options) => {
  test.each(BOTH_PATHS)('follows changing goals on %s', (_, makeRig) => {
    const [animator, rig, random] = [new Animator(), makeRig(), seeded(1)];
    const model = new IntegratedSpring([0, 0, 0, 1, 1, 1], options);
    for (let round = 0; round < 40; round++) {
      model.goal = model.goal.map((_, at) => (at < 3 ? random.between(-5, 5) : random.between(3, 4)));
      const goals = parallel([moveTo(model.goal.slice(0, 3)), scaleTo(model.goal.slice(3))]);
      animator.chase(rig.target, goals, options);
      const ms = random.between(0, 120);
      animator.advance(ms);
      expectClose([...rig.position(), ...rig.scale()], model.advance(ms), 5 * rig.tolerance + 1e-7);
    }
  });

  test('follows changing goals on values', () => {
    const [animator, target, random] = [new Animator(), { a: 1, b: { c: -2 } }, seeded(2)];
    const model = new IntegratedSpring([1, -2], options);
    for (let round = 0; round < 40; round++) {
      const [a, c] = (model.goal = [random.between(-5, 5), random.between(-5, 5)]);
      animator.chase(target, valuesTo({ a, b: { c } }), options);
      const ms = random.between(0, 120);
      animator.advance(ms);
      expectClose([target.a, target.b.c], model.advance(ms), 1e-7);
    }
  });

  test.each([[[0, 0, 0]], [[0, 90, 0]], [[-400, 0, 0]], [[30, 0, 0]]])(
    'ends on its goal once it would stay within a thousandth, thrown at %j',
    (velocity) => {
      const [animator, dot] = [new Animator(), new Object3D()];
      const model = new IntegratedSpring([0, 0, 0], options);
      Object.assign(model, { goal: [3.3, 0, 0], velocity: [...velocity] });
      const playback = animator.chase(dot, moveTo([3.3, 0, 0]), { ...options, velocity });
      const { duration } = playback;
      expect(Math.abs(duration / model.settlingTime(duration * 1.5) - 1)).toBeLessThan(
        options.damping === 2 ? 0.04 : 0.01,
      );
      animator.advance(duration - 0.01);
      expectClose(dot.position, [3.3, 0, 0], 1e-5);
      expect(playback.state).toBe('playing');
      animator.advance(0.02);
      expect([...dot.position, playback.state, animator.idle]).toEqual([3.3, 0, 0, 'finished', true]);
    },
  );

  test('gives instances their own goals and stretch, and leaves out the others', () => {
    const [animator, rig, random] = [new Animator(), RIGS.instances(150), seeded(3)];
    const only = [149, 3, 64, 65, 70, 0];
    const stretch = (index) => 1 + (index % 4) / 2;
    const models = only.map(() => new IntegratedSpring([0, 0, 0], options));
    for (let round = 0; round < 6; round++) {
      const layout = Float32Array.from({ length: 450 }, () => random.between(-5, 5));
      animator.chase(rig.target, moveTo(layout), { ...options, only, stretch });
      animator.advance(90);
      only.forEach((index, place) => {
        models[place].goal = [...layout.subarray(3 * index, 3 * index + 3)];
        expectClose(rig.position(index), models[place].advance(90 / stretch(index)), 1e-4);
      });
    }
    for (const index of [1, 2, 66, 148]) expect([...rig.position(index)]).toEqual([0, 0, 0]);
  });
});

describe.each(BOTH_PATHS)('an orientation on %s', (_, makeRig) => {
  test('springs the short way, and keeps its speed', () => {
    const [animator, rig] = [new Animator(), makeRig()];
    const model = new IntegratedSpring([0]);
    const axis = new Vector3(1, 2, 2).normalize();
    for (const [given, short] of [
      [5, 5 - 2 * Math.PI],
      [1, 1],
      [-0.5, -0.5],
    ]) {
      animator.chase(rig.target, rotateTo(new Quaternion().setFromAxisAngle(axis, given)));
      model.goal = [short];
      animator.advance(100);
      const expected = new Quaternion().setFromAxisAngle(axis, model.advance(100)[0]);
      expectClose(rig.orientation(), expected, 1e-7 + rig.tolerance);
    }
  });

  test('keeps its angular velocity toward a goal about another axis', () => {
    const [animator, rig] = [new Animator(), makeRig()];
    const spring = { duration: 20_000 };
    const turnIn = (ms) => {
      const before = rig.orientation();
      animator.advance(ms);
      return new Vector3().copy(rig.orientation().multiply(before.invert()));
    };
    animator.chase(rig.target, rotateTo(turnOf([2, 0, 0])), spring);
    animator.advance(3000);
    const before = turnIn(4);
    animator.chase(rig.target, rotateTo(turnOf([0, 1.5, 1])), spring);
    expect(turnIn(4).distanceTo(before) / before.length()).toBeLessThan(0.01);
  });
});

describe('colours spring in OKLab', () => {
  const goals = [0x4060c0, 0xc09040, 0x50a070].map((hex) => new Color(hex));

  function expectSpring(target, read, tolerance) {
    const animator = new Animator();
    const model = new IntegratedSpring(toOklab(read()));
    for (const goal of goals) {
      animator.chase(target, colorTo(goal));
      model.goal = toOklab(goal.toArray());
      animator.advance(110);
      expectClose(read(), fromOklab(model.advance(110)), tolerance);
    }
    animator.advance(2000);
    expectClose(read(), goals[2], tolerance / 10);
  }

  test('on a material', () => {
    const mesh = new Mesh();
    expectSpring(mesh, () => mesh.material.color.toArray(), 1e-6);
  });

  test('on instances', () => {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 70);
    for (let index = 0; index < 70; index++) mesh.setColorAt(index, new Color(0.5, 0.2, index / 70));
    expectSpring(instances(mesh), () => [...mesh.instanceColor.array.subarray(3 * 66, 3 * 67)], 2e-6);
  });
});

test('a fade springs, and turns transparency on', () => {
  const [animator, mesh] = [new Animator(), new Mesh()];
  const model = Object.assign(new IntegratedSpring([1]), { goal: [0.2] });
  animator.chase(mesh, fadeTo(0.2));
  animator.advance(150);
  expect(mesh.material.opacity).toBeCloseTo(model.advance(150)[0], 7);
  expect(mesh.material.transparent).toBe(true);
});

describe.each(BOTH_PATHS)('taking over from a play on %s', (_, makeRig) => {
  const by = (x, timing) => translate([x, 0, 0], { duration: 1000, ...timing });

  test.each([
    ['a steady move', by(6), 400, 2.4, 6],
    ['an eased move', moveTo([8, 0, 0], { duration: 1000, ease: (t) => t * t }), 500, 2, 8],
    ['a slow move far away', sequence([moveTo([500, 0, 0], { duration: 0 }), by(0.5)]), 400, 500.2, 0.5],
    ['a repeat that has just jumped back', by(6, { repeat: 3 }), 1000, 0, 6],
    ['a move that has yet to begin', by(6, { delay: 500 }), 400, 0, 0],
  ])('keeps the velocity of %s', (_, motion, ms, x, velocity) => {
    const [animator, rig] = [new Animator(), makeRig()];
    const earlier = animator.play(rig.target, motion);
    animator.advance(ms);
    animator.chase(rig.target, moveTo([x, 0, 0]));
    expect(earlier.state).toBe('stopped');
    const model = Object.assign(new IntegratedSpring([x]), { velocity: [velocity] });
    animator.advance(80);
    const [expected] = model.advance(80);
    expectClose(rig.position().x, expected, 0.005 * Math.abs(expected - x) + rig.tolerance);
  });

  test('keeps the speed of a turn, and leaves the play its other channels', () => {
    const [animator, rig] = [new Animator(), makeRig()];
    const earlier = animator.play(rig.target, parallel([by(6), rotate(2, { axis: [0, 0, 1] })]));
    animator.advance(500);
    animator.chase(rig.target, rotateTo([0, 0, 0]));
    const model = Object.assign(new IntegratedSpring([1]), { goal: [0], velocity: [2] });
    animator.advance(100);
    expectClose(rig.orientation(), turnOf([0, 0, model.advance(100)[0]]), 1e-4);
    expectClose(rig.position().x, 3.6, rig.tolerance);
    expect(earlier.state).toBe('playing');
  });

  test('chases of different axes each keep their own', () => {
    const [animator, rig] = [new Animator(), makeRig()];
    const model = Object.assign(new IntegratedSpring([0, 0, 0]), { goal: [1, 2, 3] });
    const whole = animator.chase(rig.target, moveTo([1, 2, 3]));
    for (const axis of [0, 1, 0, 1, 2]) {
      animator.advance(50);
      expectClose(rig.position(), model.advance(50), 1e-8 + rig.tolerance);
      expect(whole.state).toBe('playing');
      animator.chase(rig.target, moveTo({ ['xyz'[axis]]: (model.goal[axis] -= 4) }));
    }
    expect(whole.state).toBe('stopped');
  });
});

test('a value keeps the velocity of a play', () => {
  const [animator, target] = [new Animator(), { x: 0 }];
  animator.play(target, valuesTo({ x: 10 }));
  animator.advance(300);
  animator.chase(target, valuesTo({ x: 0 }));
  const model = Object.assign(new IntegratedSpring([3]), { goal: [0], velocity: [10] });
  animator.advance(100);
  expect(target.x).toBeCloseTo(model.advance(100)[0], 6);
});

describe.each([10, 60, 1000])('at %i events a second', (rate) => {
  const goalAt = (time) => [Math.sin(time / 200), time / 300, 1];
  const events = Array.from({ length: rate }, (_, index) => (index * 1000) / rate);

  describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
    test.each([7, 60, 240])('events with their own times give one result at %i frames a second', (frames) => {
      const [animator, rig, model] = [new Animator(), makeRig(), new IntegratedSpring([0, 0, 0])];
      let next = 0;
      for (let frame = 0; frame <= frames; frame++) {
        const now = (frame * 1000) / frames;
        for (; events[next] < now; next++) {
          animator.chase(rig.target, moveTo((model.goal = goalAt(events[next]))), { at: events[next] });
          model.advance(1000 / rate);
        }
        animator.update(now);
      }
      expectClose(rig.position(), model.position, 1e-8 + 3 * rig.tolerance);
    });

    test('a goal that stays the same gives one chase', () => {
      const [animator, rig] = [new Animator(), makeRig()];
      const model = Object.assign(new IntegratedSpring([0, 0, 0]), { goal: [1, 2, 3] });
      const playbacks = new Set();
      for (let event = 0; event < 0.3 * rate; event++) {
        playbacks.add(animator.chase(rig.target, moveTo([1, 2, 3]), { mass: 1 }));
        animator.advance(1000 / rate);
      }
      expect(playbacks.size).toBe(1);
      expectClose(rig.position(), model.advance(300), 1e-8 + rig.tolerance);
    });

    test('of the events between two updates, the last counts, from the first update', () => {
      const [animator, rig, model] = [new Animator(), makeRig(), new IntegratedSpring([0, 0, 0])];
      animator.update(5000);
      for (let now = 20, next = 0; now <= 1000; now += 20) {
        for (; events[next] < now; next++)
          animator.chase(rig.target, moveTo((model.goal = goalAt(events[next]))));
        animator.update(5000 + now);
        expectClose(rig.position(), model.advance(20), 1e-8 + rig.tolerance);
      }
    });
  });
});
