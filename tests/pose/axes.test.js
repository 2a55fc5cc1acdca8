// Goals and amounts for some axes, and vectors of two numbers. Random motions with them are in formulas.test.js.
import { Object3D } from 'three';
import {
  Animator,
  follow,
  moveTo,
  orbit,
  parallel,
  rotate,
  rotateTo,
  scale,
  scaleTo,
  translate,
} from 'tweenwarp';
import { BOTH_PATHS, expectClose } from '../support/poses.js';

const endless = { repeat: Infinity, yoyo: true };
const newSprite = (rotation = 0) => ({ position: { x: 0, y: 0 }, rotation, scale: { x: 1, y: 1 } });
let animator;

beforeEach(() => (animator = new Animator()));
afterEach(() => animator.cancel());

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  let rig;
  const play = (motion, options) => animator.play(rig.target, motion, options);
  const expectAt = (position, index) => expectClose(rig.position(index), position, 20 * rig.tolerance);

  beforeEach(() => (rig = makeRig(2)));

  test('a goal covers only its own axes', () => {
    const sway = play(moveTo([4, 4], endless));
    play(moveTo({ y: 1 }, { duration: 100 }));
    animator.advance(500);
    expectAt([2, 1, 0]);
    expect(sway.state).toBe('playing');
    play(moveTo({ x: 3 }, { duration: 100 }));
    animator.advance(500);
    expectAt([3, 1, 0]);
    expect([sway.state, animator.idle]).toEqual(['stopped', true]);
  });

  test('an axis that is covered still shows through an orbit above it', () => {
    play(translate({ x: 4 }));
    play(orbit(Math.PI / 2, { duration: 0, orient: false }));
    play(moveTo({ x: 0 }, { duration: 0 }));
    for (const z of [-1, -2]) {
      animator.advance(250);
      expectAt([0, 0, z]);
    }
  });

  test('a timeline takes back only the axes that it drives', () => {
    const timeline = play(moveTo({ y: 8 }), { persist: true, paused: true });
    const flight = play(moveTo([2, 2, 2]));
    animator.advance(500);
    timeline.seek(500);
    animator.advance(250);
    expectAt([1.5, 4, 1.5]);
    expect(flight.state).toBe('playing');
  });

  test('a function names its axes afresh at each play, and is called once an instance', () => {
    const calls = [];
    let axis = 'y';
    const motion = moveTo((index) => (calls.push(index), { [axis]: index + 1 }));
    play(translate([5, 5, 5], { duration: 0 }));
    play(motion);
    axis = 'z';
    play(motion);
    animator.advance(1000);
    expectAt([5, 2, 2], 1);
    expect(calls).toEqual([0, 1, 0, 1]);
  });

  test('a typed array may hold two numbers for each instance', () => {
    play(translate([0, 0, 5], { duration: 0 }));
    play(parallel([moveTo(new Float32Array([1, 2, 3, 4])), scaleTo(new Float32Array([1, 1, 2, 3]))]));
    animator.advance(1000);
    expectAt([3, 4, 5], 1);
    expectClose(rig.scale(1), [2, 3, 1], rig.tolerance);
  });

  test('instances may name different axes for a relative step, but not for a goal', () => {
    const amount = (index) => (index ? { y: 2 } : { x: 2 });
    play(translate(amount));
    expect(() => play(moveTo(amount))).toThrow(/position of instance 1 must be for the same axes/);
    animator.advance(1000);
    expectAt([2, 0, 0], 0);
    expectAt([0, 2, 0], 1);
  });

  test('pivots and points of two numbers have z = 0', () => {
    play(follow([[0, 0], { x: 3, y: 4 }]));
    play(orbit(Math.PI, { pivot: [1, 9] }));
    play(scale({ x: 2 }, { pivot: { x: 1, y: 0 } }));
    animator.advance(1000);
    expectAt([-3, 4, 0]);
  });
});

test.each([
  [0, 1, 1],
  [0.5, 2 * Math.PI - 0.5, -0.5],
  [20, 1, 1 + 6 * Math.PI],
  [-3, 3, 3 - 2 * Math.PI],
])('a 2D object at %f turns the short way to %f', (start, angle, end) => {
  const sprite = newSprite(start);
  animator.play(sprite, rotateTo(angle));
  for (const share of [0.5, 1]) {
    animator.advance(500);
    expect(sprite.rotation).toBeCloseTo(start + (end - start) * share, 9);
  }
});

test('2D objects take an angle each', () => {
  const sprites = [newSprite(), newSprite()];
  animator.play(sprites, rotateTo(new Float64Array([1, 2]), { from: (index) => -index }));
  animator.advance(500);
  expectClose(
    sprites.map(({ rotation }) => rotation),
    [0.5, 0.5],
    1e-9,
  );
});

test.each([
  [() => moveTo({}), /moveTo: position must be 2 or 3 numbers, or an object with at least one of x, y and z/],
  [() => translate({ Y: 2 }), /at least one of x, y and z, but is \{ Y \}/],
  [() => scaleTo([1, 2, 3, 4]), /scaleTo: size must be 2 or 3 numbers/],
  [() => scale(2, { from: { y: '1' } }), /scale: from.y must be a number/],
  [() => moveTo([1, NaN]), /position.y must be a finite number/],
  [() => orbit(1, { pivot: { y: 2 } }), /orbit: pivot must be 2 or 3 numbers/],
  [() => rotate(1, { axis: [0, 1] }), /rotate: axis must be 3 numbers/],
  [() => animator.play(new Object3D(), rotateTo(1)), /one angle suits only 2D objects/],
])('%s is refused', (attempt, message) => expect(attempt).toThrow(message));
