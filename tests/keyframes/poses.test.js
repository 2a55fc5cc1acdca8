import gsap from 'gsap';
import { Matrix4, Object3D, Quaternion, Vector3 } from 'three';
import * as tw from 'tweenwarp';
import { BOTH_PATHS, RIGS, distance, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { interpolate, randomKeyOptions } from './reference.js';

const { Animator, curves, keyframes, moveTo, parallel, rotate, rotateTo, sequence, translate } = tw;

/** Plays a motion paused, and gives a function that shows it at a time. */
function scrub(target, motion, options) {
  const animator = new Animator();
  const playback = animator.play(target, motion, { persist: true, paused: true, ...options });
  return (time) => (playback.seek(time), animator.advance(0));
}

const onX = (...list) => list.map((x) => [x, 0, 0]);

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  function xAt(motion, times, { count = 1, index = 0, ...options } = {}) {
    const rig = makeRig(count);
    const show = scrub(rig.target, motion, options);
    return times.map((time) => (show(time), +rig.position(index).x.toFixed(4)));
  }

  test('passes through its keys at their times, sought in any order', () => {
    const rig = makeRig();
    const keys = [...onX(0, 4), [4, 2, 0]];
    const show = scrub(rig.target, keyframes(moveTo, keys, { times: [0, 0.25, 1] }));
    for (const [time, ...place] of [
      [625, 4, 1, 0],
      [125, 2, 0, 0],
      [1000, 4, 2, 0],
      [0, 0, 0, 0],
    ]) {
      show(time);
      expect(rig.position().toArray()).toEqual(place);
    }
  });

  test('holds its first and last keys beyond their times, and a lone key throughout', () => {
    expect(xAt(keyframes(moveTo, onX(1, 3), { times: [0.4, 0.6] }), [0, 400, 500, 900])).toEqual([
      1, 1, 2, 3,
    ]);
    expect(xAt(keyframes(moveTo, onX(7)), [0, 500, 1000])).toEqual([7, 7, 7]);
  });

  test.each(['linear', 'smooth'])('two %s keys at one time make a jump', (interpolation) => {
    const motion = keyframes(moveTo, onX(0, 1, 5, 6), { times: [0, 0.5, 0.5, 1], interpolation });
    expect(xAt(motion, [250, 499, 500, 750])).toEqual([0.5, 0.998, 5, 5.5]);
  });

  test('a stepped key shows from its very time, for staggered instances too', () => {
    const tenths = [...Array(11).keys()];
    const motion = keyframes(moveTo, onX(...tenths), { interpolation: 'step', duration: 700 });
    const own = { count: 9, index: 6, stagger: 10 };
    expect(
      xAt(
        motion,
        tenths.map((key) => 60 + 70 * key),
        own,
      ),
    ).toEqual(tenths);
    expect(xAt(motion, [60 + 70 * 7 - 0.001], own)).toEqual([6]);
  });

  test('the first key acts as from', () => {
    const late = keyframes(moveTo, onX(5, 7), { delay: 500 });
    expect(xAt(late, [0, 499, 1000])).toEqual([5, 5, 6]);
    expect(xAt(sequence([moveTo([2, 0, 0]), late]), [500, 1499, 1500, 2500, 0])).toEqual([1, 2, 5, 7, 0]);
    const own = { count: 9, index: 8, stagger: 100 };
    expect(xAt(sequence([moveTo([2, 0, 0]), late]), [1300, 2299, 2300], own)).toEqual([1, 2, 5]);
    expect(xAt(keyframes(translate, onX(5, 7), { delay: 500 }), [0, 1000])).toEqual([5, 6]);
  });

  test('from() passes back through the keys', () => {
    expect(xAt(tw.from(keyframes(translate, onX(0, 8, 2))), [0, 500, 750, 1000])).toEqual([2, 8, 4, 0]);
  });

  test('keys for some axes leave the others to another play', () => {
    for (const keys of [
      [{ y: 1 }, { y: 3 }],
      [() => ({ y: 1 }), { y: 3 }],
      [{ y: 1 }, () => ({ y: 3 })],
    ]) {
      const rig = makeRig();
      const animator = new Animator();
      animator.play(rig.target, moveTo({ x: 8 }));
      animator.play(rig.target, keyframes(moveTo, keys));
      animator.advance(500);
      expect(rig.position().toArray()).toEqual([4, 2, 0]);
    }
    expect(xAt(keyframes(translate, [{ y: 1 }, { x: 4 }]), [500])).toEqual([2]);
  });

  test.each([0, 100])('with around, it swings from key to key, staggered by %d', (stagger) => {
    const rig = makeRig(6);
    const keys = [
      [0, 0, 10],
      [4, 0, 0],
      [0, 2, 0],
    ];
    const show = scrub(rig.target, keyframes(moveTo, keys, { around: [0, 0, 0] }), { stagger });
    for (const [time, ...place] of [
      [250, 7, 0, 7],
      [750, 3, 3, 0],
    ]) {
      show(time + 5 * stagger);
      expectClose(rig.position(5), new Vector3(...place).multiplyScalar(Math.SQRT1_2), rig.tolerance);
    }
  });

  test('long sequences of them are sought exactly, with keys for each instance', () => {
    const key = (x) => (index) => [x * (index + 1), 0, 0];
    const hops = sequence(Array.from({ length: 80 }, () => keyframes(translate, [key(0), key(5), key(1)])));
    expect(xAt(hops, [70_500, 3000, 80_000], { count: 5, index: 2 })).toEqual([225, 9, 240]);
    const visits = sequence(Array.from({ length: 80 }, (_, at) => keyframes(moveTo, onX(at + 1, -1, -at))));
    expect(xAt(visits, [70_500, 2999.999_99, 3000, 80_000, 0])).toEqual([-1, -2, 4, -79, 1]);
  });

  test('smooth keys are passed with no jump in velocity', () => {
    const times = [0, 0.1, 0.45, 0.6, 1];
    const rig = makeRig();
    const show = scrub(
      rig.target,
      keyframes(moveTo, onX(0, 3, -2, 1, 0), { times, interpolation: 'smooth' }),
    );
    const x = (time) => (show(time), rig.position().x);
    expect(times.map((time) => x(1000 * time))).toEqual([0, 3, -2, 1, 0]);
    for (const time of [100, 450, 600])
      expect(x(time + 0.1) - x(time)).toBeCloseTo(x(time) - x(time - 0.1), 4);
  });

  const EASES = [
    [undefined, (t) => t],
    ['quad.in', (t) => t * t],
    ['back.out', (t) => 1 - (1 - t) ** 2 * (2.70158 * (1 - t) - 1.70158)],
    // One part of this is shared.
    [curves.multiply('quad.in', curves.multiply('linear', 'quad.in')), (t) => t ** 5],
  ];

  /** For each builder: a key, a tangent, its own options, and what a value does to a pose. */
  function randomKind(random) {
    const numbers = (count, least, most) => () =>
      Array.from({ length: count }, () => random.between(least, most));
    const [vector, size, angle] = [numbers(3, -3, 3), numbers(3, 0.5, 2), numbers(1, -9, 9)];
    const unit = () => new Quaternion(...numbers(4, -1, 1)()).normalize().toArray();
    const [axis, pivot] = [new Vector3(...size()).normalize(), new Vector3(...vector())];
    const turn = ([by]) => new Quaternion().setFromAxisAngle(axis, by);
    const V = (value) => new Vector3(...value);
    return random.pick([
      ['moveTo', vector, vector, {}, ({ t }, value) => t.fromArray(value)],
      ['scaleTo', size, size, {}, ({ s }, value) => s.fromArray(value)],
      ['rotateTo', unit, numbers(4, -1, 1), {}, ({ q }, value) => q.fromArray(value)],
      ['translate', vector, vector, {}, ({ t }, value) => t.add(V(value))],
      [
        'translate',
        vector,
        vector,
        { space: 'local' },
        ({ t, q }, value) => t.add(V(value).applyQuaternion(q)),
      ],
      ['rotate', angle, angle, { axis }, ({ q }, value) => q.multiply(turn(value))],
      [
        'rotate',
        angle,
        angle,
        { axis: () => axis, space: 'parent' },
        ({ q }, value) => q.premultiply(turn(value)),
      ],
      [
        'scale',
        size,
        size,
        { pivot },
        ({ t, s }, value) => (s.multiply(V(value)), t.sub(pivot).multiply(V(value)).add(pivot)),
      ],
    ]);
  }

  test('agrees with the formulas, for every builder and option', () => {
    for (let seed = 1; seed <= 300; seed++) {
      const random = seeded(seed);
      const [name, key, tangent, own, apply] = randomKind(random);
      const [count, keyCount] = [
        random.pick([1, 3, makeRig === RIGS.objects ? 5 : 70]),
        random.integer(2, 9),
      ];
      const variants = Array.from({ length: keyCount }, () =>
        random.chance(0.2) ? [key(), key()] : [key()],
      );
      const options = randomKeyOptions(random, keyCount, tangent);
      const [ease, each] = [
        random.pick(EASES),
        Array.from(variants.slice(1), () => random.pick(EASES.slice(1))),
      ];
      const eases = random.pick([[EASES[0]], [each[0]], each]);
      const plain = (value) => (value.length === 1 ? value[0] : value);
      const motion = keyframes(
        tw[name],
        variants.map((list) => (list[1] ? (index) => plain(list[index % 2]) : plain(list[0]))),
        {
          ...own,
          ...options,
          tangents: options.tangents?.map((pair) => pair.map(plain)),
          ease: ease[0],
          easeEach: eases === each ? each.map(([curve]) => curve) : eases[0][0],
        },
      );
      const rest = () => ({
        t: new Vector3(1, 2, 3),
        q: new Quaternion(0, 0.6, 0, 0.8),
        s: new Vector3(1, 2, 1),
      });
      const matrixOf = ({ t, q, s }) => new Matrix4().compose(t, q, s);
      const rig = makeRig(count);
      for (let index = 0; index < count; index++) rig.setMatrix(index, matrixOf(rest()));
      const stagger = random.pick([0, 7, 90]);
      const show = scrub(rig.target, motion, { stagger });
      for (const time of [random.between(0, 1200), random.between(0, 1200), random.between(0, 1200)]) {
        show(time);
        for (let index = 0; index < count; index += random.integer(1, 1 + count / 5)) {
          const p = ease[1](Math.min(Math.max((time - stagger * index) / 1000, 0), 1));
          const keys = variants.map((list) => list[index % list.length]);
          const easeEach = (t, at) => eases[at % eases.length][1](t);
          const pose = rest();
          apply(pose, interpolate(keys, p, { ...options, easeEach }));
          // Between close quaternions, three.js only approximates slerp.
          const tolerance = Math.max(rig.tolerance, name === 'rotateTo' ? 1e-6 : 0) * 10;
          expectClose(
            rig.matrix(index),
            matrixOf(pose),
            tolerance,
            `seed ${seed}, ${name}, instance ${index}`,
          );
        }
      }
    }
  });

  test('finds its place among many keys, for each instance', () => {
    const count = 50_001;
    const times = Float64Array.from({ length: count }, (_, key) => (key / (count - 1)) ** 2);
    const motion = keyframes(
      tw.scaleTo,
      times.map((_, key) => 1 + (key % 2)),
      { times },
    );
    const rig = makeRig(6);
    const show = scrub(rig.target, motion, { stagger: 3 });
    for (const key of [49_998, 7, 31_234]) {
      show(15 + 1000 * (0.75 * times[key] + 0.25 * times[key + 1]));
      expect(rig.scale(5).x).toBeCloseTo(key % 2 ? 1.75 : 1.25, 5);
    }
  });

  test('played backwards and at any frame rate, it shows the same', () => {
    const motion = parallel([
      keyframes(moveTo, onX(0, 4, -1, 2), { interpolation: 'smooth', repeat: 2, yoyo: true }),
      keyframes(rotate, [0, 9, -4], { easeEach: 'sine.inOut', duration: 3000 }),
    ]);
    const after = (frames, back) => {
      const rig = makeRig();
      const animator = new Animator();
      const playback = animator.play(rig.target, motion);
      for (let frame = 0; frame < frames; frame++) animator.advance((1700 + back) / frames);
      playback.reverse();
      animator.advance(back);
      return rig.matrix();
    };
    expectClose(after(97, 0), after(1, 0), 1e-6);
    expectClose(after(13, 900), after(1, 0), 1e-6);
    expect(distance(after(1, 0), new Matrix4())).toBeGreaterThan(0.5);
  });
});

test('gives the numbers of GSAP’s keyframes', () => {
  const list = [0, 5, -2, 3, 1];
  const state = { x: 0 };
  const peer = gsap.to(state, {
    keyframes: { x: list, easeEach: 'power2.inOut', ease: 'sine.in' },
    duration: 1,
    paused: true,
  });
  const box = new Object3D();
  const show = scrub(box, keyframes(moveTo, onX(...list), { easeEach: 'power2.inOut', ease: 'sine.in' }));
  for (let time = 10; time <= 1000; time += 45) {
    show(time);
    peer.time(time / 1000);
    expect(box.position.x).toBeCloseTo(state.x, 3);
  }
  gsap.ticker.sleep();
});

test('keys may be in world space, or be objects', () => {
  const [parent, box, beacon] = [new Object3D(), new Object3D(), new Object3D()];
  parent.add(box).rotateY(1).translateZ(3).scale.setScalar(2);
  beacon.position.set(4, 2, 0);
  scrub(box, keyframes(moveTo, [[0, 0, 0], beacon, [0, 0, 0]], { space: 'world' }))(250);
  expectClose(box.getWorldPosition(new Vector3()), [2, 1, 0], 1e-12);
});

test('a 2D object keeps count of whole turns', () => {
  const sprite = { position: { x: 0, y: 0 }, scale: { x: 1, y: 1 }, rotation: 0 };
  const show = scrub(sprite, keyframes(rotate, [0, 20, -10]));
  expect([500, 250, 1000].map((time) => (show(time), +sprite.rotation.toFixed(9)))).toEqual([20, 10, -10]);
});

test('tangents may be pairs, { in, out }, or one list as in glTF', () => {
  const forms = [
    [onX(0, 8), onX(0, 0)],
    [onX(0, 8), onX(0, 0)].map(([first, second]) => ({ in: first, out: second })),
    onX(0, 8, 0, 0),
  ];
  for (const tangents of forms) {
    const box = new Object3D();
    scrub(box, keyframes(moveTo, onX(0, 0), { interpolation: 'cubic', tangents }))(500);
    expect(box.position.x).toBe(1);
  }
});

test('takes a million keys, copies them, and gives their memory back', () => {
  const keys = Float32Array.from({ length: 1e6 }, (_, key) => key % 7);
  const motion = keyframes(tw.scaleTo, keys, { duration: 999_999 });
  keys.fill(0);
  const box = new Object3D();
  const animator = new Animator();
  animator.play(box, tw.scaleTo(1)).cancel();
  animator.advance(0);
  const { usedBytes } = tw.diagnostics();
  animator.play(box, motion);
  animator.advance(700_003.5);
  expect(box.scale.x).toBeCloseTo(3.5, 6);
  animator.advance(1e6);
  expect(tw.diagnostics().usedBytes - usedBytes).toBeLessThan(10_000);
}, 60_000);

describe('errors', () => {
  const two = onX(0, 1);
  const cubic = { interpolation: 'cubic' };
  test.each([
    [TypeError, /builder must be a function/, 'moveTo', two],
    [TypeError, /builder must be one of moveTo, .*"orbit"/, tw.orbit, [0, 1]],
    [TypeError, /builder must be one of .* a function/, (key) => moveTo(key), two],
    [TypeError, /keys must be an array/, moveTo, 3],
    [RangeError, /keys must be a list of 1 to 1000000/, moveTo, []],
    [RangeError, /keys must be a list of 1 to 1000000/, rotate, new Float32Array(1e6 + 1)],
    [TypeError, /keys\[0\].*position/, moveTo, ['up', 'down']],
    [RangeError, /keys\[2\]\.y must be a finite/, moveTo, [...two, [0, NaN, 0]]],
    [RangeError, /keys\[1\] must be longer than zero/, rotateTo, [two[0], [0, 0, 0, 0]]],
    [
      RangeError,
      /times must have a length of 2, one for each of the keys, but has 3/,
      moveTo,
      two,
      { times: [0, 0.5, 1] },
    ],
    [RangeError, /times\[1\] must be in ascending order/, moveTo, two, { times: [0.6, 0.5] }],
    [RangeError, /times\[1\] must be from 0 to 1/, moveTo, two, { times: [0, 500] }],
    [RangeError, /interpolation must be one of/, moveTo, two, { interpolation: 'spline' }],
    [TypeError, /"cubic" needs tangents/, moveTo, two, cubic],
    [TypeError, /around swings from key to key/, moveTo, two, { around: two[1], interpolation: 'smooth' }],
    [TypeError, /world space/, moveTo, two, { ...cubic, tangents: [two, two], space: 'world' }],
    [TypeError, /tangents go only with/, moveTo, two, { tangents: [two, two] }],
    [RangeError, /tangents must have a length of 2/, moveTo, two, { ...cubic, tangents: [two] }],
    [TypeError, /tangents\[0\] must be a pair/, moveTo, two, { ...cubic, tangents: two }],
    [RangeError, /easeEach must have a length of 1/, moveTo, two, { easeEach: ['linear', 'linear'] }],
    [Error, /easeEach/, moveTo, two, { easeEach: 'wobbly' }],
    [TypeError, /unknown option "from"/, translate, two, { from: two[0] }],
    [TypeError, /unknown option "axis"/, moveTo, two, { axis: two[1] }],
    [RangeError, /accumulate/, translate, two, { repeat: 1, accumulate: true }],
  ])('%p %p', (Kind, message, builder, keys, options = undefined) => {
    expect(() => keyframes(builder, keys, options)).toThrow(message);
    expect(() => keyframes(builder, keys, options)).toThrow(Kind);
  });

  test('goals for different axes are refused, and what was playing plays on', () => {
    const box = new Object3D();
    const animator = new Animator();
    animator.play(box, moveTo([8, 0, 0]));
    for (const second of [{ y: 1 }, () => ({ y: 1 })])
      expect(() => animator.play(box, keyframes(moveTo, [{ x: 1 }, second]))).toThrow(/the same axes/);
    animator.advance(500);
    expect(box.position.x).toBe(4);
  });
});
