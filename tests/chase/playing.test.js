import { InstancedMesh, Mesh, Object3D } from 'three';
import {
  Animator,
  colorTo,
  diagnostics,
  moveTo,
  on,
  parallel,
  rotateTo,
  scaleTo,
  sequence,
  set,
  translate,
  valuesTo,
} from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { BOTH_PATHS, RIGS, expectClose } from '../support/poses.js';
import { IntegratedSpring } from './spring.js';

const toX = (x) => moveTo([x, 0, 0]);
const springAfter = (ms, from = 0, goal = 10) =>
  Object.assign(new IntegratedSpring([from]), { goal: [goal] }).advance(ms)[0];

let animator, dot;
beforeEach(() => ([animator, dot] = [new Animator(), new Object3D()]));

describe('a chase counts from', () => {
  function timeAfterUpdate(time, options) {
    const playback = animator.chase(dot, toX(10), options);
    animator.update(time);
    expect(dot.position.x).toBeCloseTo(springAfter(playback.time), 7);
    return playback.time;
  }

  test('the next update, if there has been none', () => expect(timeAfterUpdate(100)).toBe(0));

  test.each([
    ['the last update, if idle and the next is near', 250, 250],
    ['the next update, if idle and that is far', 251, 0],
  ])('%s', (_, gap, time) => {
    animator.update(1000);
    animator.chase(dot, toX(3));
    expect(timeAfterUpdate(1000 + gap)).toBe(time);
  });

  test('the last update, however far the next, if anything is playing', () => {
    animator.play(new Object3D(), toX(1));
    animator.update(1000);
    expect(timeAfterUpdate(1400)).toBe(400);
  });

  test('the next update, if the animator sleeps under onWake', () => {
    let wakes = 0;
    animator = new Animator({ onWake: () => wakes++ });
    animator.update(1000);
    expect([timeAfterUpdate(1016), wakes]).toEqual([0, 1]);
  });

  test('an `at` in the past', () => {
    animator.update(1000);
    expect(timeAfterUpdate(1016, { at: 900 })).toBe(116);
  });

  test('an `at` to come, until which other plays go on', () => {
    const earlier = animator.play(dot, translate([10, 0, 0]), { at: 0 });
    animator.chase(dot, toX(0), { at: 500 });
    animator.update(400);
    expect([dot.position.x, earlier.state]).toEqual([4, 'playing']);
    animator.update(600);
    const model = Object.assign(new IntegratedSpring([5]), { goal: [0], velocity: [10] });
    expect(dot.position.x).toBeCloseTo(model.advance(100)[0], 6);
    expect(earlier.state).toBe('stopped');
  });

  test('the end of the play whose onComplete starts it', () => {
    animator.play(dot, moveTo([2, 0, 0], { duration: 100 }), {
      onComplete: () => animator.chase(dot, toX(10)),
    });
    animator.advance(250);
    expect(dot.position.x).toBeCloseTo(springAfter(150, 2), 7);
  });
});

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  let rig;
  beforeEach(() => (rig = makeRig()));
  const expectX = (x) => expectClose(rig.position().x, x, 1e-7 + rig.tolerance);

  test('a new goal stops the earlier chase, and only the last completes', async () => {
    const calls = [];
    const chase = (x) =>
      animator.chase(rig.target, toX(x), { name: `to ${x}`, onComplete: ({ name }) => calls.push(name) });
    const first = chase(1);
    animator.advance(50);
    const second = chase(2);
    expect([first.state, first.time, second.state]).toEqual(['stopped', 50, 'playing']);
    first.cancel();
    expect(animator.plays(rig.target)).toEqual([second]);
    animator.advance(5000);
    expect([await first.finished, await second.finished, calls]).toEqual([false, true, ['to 2']]);
    expectX(2);
  });

  test('it acts beneath overlays, and takes none of their velocity', () => {
    const overlay = animator.play(rig.target, translate([1, 0, 0], { repeat: Infinity }));
    animator.advance(200);
    animator.chase(rig.target, toX(10));
    animator.advance(100);
    expectX(springAfter(100) + 0.3);
    animator.chase(rig.target, toX(10), { name: 'again' });
    animator.advance(100);
    expectX(springAfter(200) + 0.4);
    expect(overlay.state).toBe('playing');
  });

  test('it starts from what others have written, and still ends on its goal', () => {
    animator.chase(rig.target, toX(5));
    animator.advance(100);
    rig.setMatrix(0, rig.matrix().setPosition(-3, 0, 0));
    animator.chase(rig.target, toX(10));
    animator.advance(0);
    expectX(-3);
    animator.advance(5000);
    expectX(10);
  });

  test('cancel goes back to where the last call found it, and stop holds', () => {
    animator.chase(rig.target, toX(10));
    animator.advance(100);
    const second = animator.chase(rig.target, toX(-10));
    animator.advance(100);
    second.cancel();
    expectX(springAfter(100));
    const third = animator.chase(rig.target, toX(10));
    animator.advance(50);
    third.stop();
    animator.advance(50);
    expectX(springAfter(50, springAfter(100)));
    expect(animator.idle).toBe(true);
  });

  test('speed, pause and finish work', () => {
    const playback = animator.chase(rig.target, toX(10));
    playback.speed = 2;
    animator.advance(50);
    playback.pause();
    animator.advance(50);
    expectX(springAfter(100));
    playback.finish();
    expectX(10);
  });

  test('a throw survives a new goal before the next update', () => {
    animator.chase(rig.target, toX(1), { velocity: { x: 50 } });
    animator.chase(rig.target, toX(10));
    animator.advance(100);
    expectX(Object.assign(new IntegratedSpring([0]), { goal: [10], velocity: [50] }).advance(100)[0]);
  });

  test('under reduced motion it jumps', () => {
    animator = new Animator({ reducedMotion: true });
    for (const x of [10, 20]) {
      const playback = animator.chase(rig.target, toX(x));
      animator.advance(1);
      expectX(x);
      expect([playback.state, animator.idle]).toEqual(['finished', true]);
    }
  });

  test('the same goals are a new chase once another play has been put over them', () => {
    const first = animator.chase(rig.target, toX(10));
    animator.chase(rig.target, scaleTo(2));
    expect(animator.chase(rig.target, toX(10))).toBe(first);
    animator.play(rig.target, toX(-4));
    animator.advance(100);
    expect(animator.chase(rig.target, toX(10))).not.toBe(first);
    animator.advance(5000);
    expectX(10);
  });

  test('a persist play is left alone, and can take its target back', () => {
    const tour = animator.play(rig.target, toX(4), { persist: true });
    animator.advance(1000);
    const playback = animator.chase(rig.target, parallel([toX(10), scaleTo(2)]));
    animator.advance(100);
    expectX(springAfter(100, 4));
    tour.pause().seek(500);
    animator.advance(100);
    expectX(2);
    expectClose(rig.scale().x, springAfter(200, 1, 2), 1e-7 + rig.tolerance);
    expect(playback.state).toBe('playing');
  });
});

test('a function of the index is the same goal only while it gives the same numbers', () => {
  const rig = RIGS.array(3);
  let spacing = 1;
  const row = moveTo((index) => [index * spacing, 0, 0]);
  const first = animator.chase(rig.target, row);
  expect(animator.chase(rig.target, row)).toBe(first);
  spacing = 2;
  expect(animator.chase(rig.target, row)).not.toBe(first);
  animator.advance(5000);
  expect(rig.position(2).x).toBe(4);
});

test.each([
  ['an object', () => new Mesh(), []],
  ['values', () => new Mesh(), [valuesTo({ renderOrder: 0.7 })]],
  ['instances', () => instances(new InstancedMesh(undefined, undefined, 70)), []],
])('the same goals on every frame complete once on %s, and let the animator sleep', (_, makeTarget, more) => {
  let [completions, wakes] = [0, 0];
  animator = new Animator({ onWake: () => wakes++ });
  const [target, playbacks, onComplete] = [makeTarget(), new Set(), () => completions++];
  const goals = () => parallel([toX(0.1), rotateTo([1, 2, 3]), colorTo('tan'), ...more]);
  for (let frame = 0; frame < 100; frame++) {
    playbacks.add(animator.chase(target, goals(), { onComplete }));
    animator.advance(16);
  }
  expect([playbacks.size, completions, wakes, animator.idle]).toEqual([1, 1, 1, true]);
  animator.play(target, translate([1, 0, 0])).finish();
  expect(animator.chase(target, goals(), { onComplete }).state).toBe('playing');
});

test('a motion that has been chased plays as ever', () => {
  const [motion, other] = [toX(10), new Object3D()];
  animator.play(other, motion);
  animator.chase(dot, motion);
  animator.chase(dot, toX(-1));
  animator.advance(500);
  expect(other.position.x).toBe(5);
});

test('a chase that is at its goal ends at the next update', () => {
  const playback = animator.chase(dot, parallel([toX(0), rotateTo([0, 0, 0])]));
  animator.advance(0);
  expect([playback.duration, playback.state]).toEqual([0, 'finished']);
});

test('a setter may start a chase', () => {
  const follower = { x: 2 };
  const leader = {
    get x() {
      return 0;
    },
    set x(x) {
      animator.chase(follower, valuesTo({ x: 10 }));
    },
  };
  animator.play(leader, valuesTo({ x: 1 }, { duration: 0 }));
  animator.advance(10);
  animator.advance(100);
  expect(follower.x).toBeCloseTo(springAfter(100, 2), 7);
});

describe('what is refused leaves all playing', () => {
  let playback;
  beforeEach(() => {
    playback = animator.chase(dot, toX(10));
    animator.advance(50);
  });
  afterEach(() => {
    animator.advance(50);
    expect(playback.state).toBe('playing');
    expect(dot.position.x).toBeCloseTo(springAfter(100), 7);
  });

  test.each([
    [{ damping: 0 }, RangeError, /damping.*never come to rest/],
    [{ duration: 300, bounce: 1 }, RangeError, /bounce.*never come to rest/],
    [{ stiffness: -1 }, RangeError, /stiffness/],
    [{ mass: NaN }, RangeError, /mass/],
    [{ duration: 0 }, RangeError, /duration/],
    [{ duration: '1s' }, TypeError, /duration/],
    [{ duration: 300, stiffness: 5 }, TypeError, /not both/],
    [{ velocity: 3 }, TypeError, /velocity/],
    [{ velocity: [1, NaN, 0] }, RangeError, /velocity/],
    [{ at: Infinity }, RangeError, /chase: at/],
    [{ only: 4 }, RangeError, /only/],
    [{ onUpdate: 1 }, TypeError, /chase: onUpdate/],
    [{ persist: true }, TypeError, /unknown option "persist"/],
    [{ stagger: 10 }, TypeError, /unknown option "stagger"/],
  ])('the options %j', (options, type, message) => {
    expect(() => animator.chase(dot, toX(1), options)).toThrow(type);
    expect(() => animator.chase(dot, toX(1), options)).toThrow(message);
  });

  test.each([
    ['a relative step', () => translate([1, 0, 0]), /goals must be moveTo.*translate/],
    ['set', () => set({ visible: false }), /goals must be moveTo.*set/],
    ['a sequence', () => sequence([toX(1)]), /goals must be moveTo.*sequence/],
    ['on', () => on(dot, toX(1)), /goals must be moveTo.*on/],
    ['a duration', () => moveTo([1, 0, 0], { duration: 1000 }), /moveTo must have no timing/],
    ['an ease inside', () => parallel([scaleTo(2, { ease: 'ease' })]), /scaleTo must have no timing/],
    ['from', () => moveTo([1, 0, 0], { from: [0, 0, 0] }), /takes no from/],
    ['no motion', () => [1, 0, 0], /chase: goals/],
    ['a goal that does not fit', () => parallel([toX(1), colorTo('red')]), /color/],
  ])('%s as the goals', (_, goals, message) => {
    expect(() => animator.chase(dot, goals())).toThrow(message);
  });

  test('a velocity without a moveTo, and no target', () => {
    expect(() => animator.chase(dot, scaleTo(2), { velocity: [1, 0, 0] })).toThrow(/velocity.*moveTo/);
    expect(() => animator.chase(toX(1))).toThrow(/chase: target/);
  });

  test('going to another time, or backwards', () => {
    for (const method of ['seek', 'reverse', 'restart', 'playTo', 'scrub'])
      expect(() => playback[method](0)).toThrow(`${method}: a chase only runs forwards`);
    expect(() => (playback.progress = 0)).toThrow(TypeError);
    expect(() => (playback.speed = -1)).toThrow(RangeError);
  });
});

test.each([
  ['one object', () => dot, (x) => toX(x)],
  [
    'goals of changing kinds',
    () => dot,
    (x) => [toX(x), moveTo({ y: x }), parallel([toX(x), scaleTo(x)])][x % 3],
  ],
  ['a value', () => ({ x: 0 }), (x) => valuesTo({ x })],
  ['some instances', () => RIGS.array(70).target, (x) => toX(x), (x) => ({ only: [x % 5, 60 + (x % 7)] })],
])(
  'memory stays flat over many calls on %s, and is given back',
  (_, makeTarget, goalOf, optionsOf = () => {}) => {
    const before = diagnostics().usedBytes;
    const target = makeTarget();
    function mostUsedIn(calls) {
      let most = 0;
      for (let call = 1; call <= calls; call++) {
        animator.chase(target, goalOf(call), optionsOf(call));
        if (call % 4 === 0) animator.advance(1);
        most = Math.max(most, diagnostics().usedBytes - before);
      }
      return most;
    }
    const early = mostUsedIn(420);
    expect(mostUsedIn(1680)).toBeLessThanOrEqual(1.1 * early);
    expect(animator.plays().length).toBeLessThanOrEqual(12);
    animator.advance(5000);
    expect([animator.idle, diagnostics().usedBytes]).toEqual([true, before]);
  },
);
