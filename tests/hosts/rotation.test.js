// `rotation` has the angles nearest those it had, of all that give the quaternion.
import { Euler, Object3D, Quaternion } from 'three';
import { rotate, rotateTo } from 'tweenwarp';
import { expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { animator, frames } from './support.js';

const ORDERS = ['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'];
const anglesOf = ({ rotation }) => rotation.toArray().slice(0, 3);

test.each(ORDERS)('a small turn changes %s angles little, wherever they are', (order) => {
  const random = seeded(5);
  for (let round = 0; round < 100; round++) {
    const object = new Object3D();
    const start = [0, 1, 2].map(() => random.between(-20, 20));
    const goal = start.map((angle) => angle + random.between(-0.5, 0.5));
    object.rotation.set(...start, order);
    animator.play(object, rotateTo(new Euler(...goal, order)));
    animator.advance(1000);
    const distance = (angles) => Math.hypot(...angles.map((angle, axis) => angle - start[axis]));
    expect(distance(anglesOf(object))).toBeLessThanOrEqual(distance(goal) + 1e-6);
    expect(new Quaternion().setFromEuler(object.rotation).angleTo(object.quaternion)).toBeLessThan(1e-6);
  }
});

test.each(ORDERS)('in gimbal lock, %s angles that are still right are kept', (order) => {
  for (const quarter of [Math.PI / 2, -Math.PI / 2]) {
    const object = new Object3D();
    const goal = [0.4, 0.9, -0.7].with('XYZ'.indexOf(order[1]), quarter);
    object.rotation.set(...goal.map((angle) => (angle === quarter ? 0.9 * angle : angle)), order);
    animator.play(object, rotateTo(new Euler(...goal, order)));
    animator.advance(1000);
    expectClose(anglesOf(object), goal, 1e-6);
  }
});

test.each([0, 1, 2])('a spin about axis %i counts on past half a turn', (axis) => {
  const object = new Object3D();
  animator.play(object, rotate(4 * Math.PI, { axis: [0, 0, 0].with(axis, 1) }));
  frames(40, 25);
  expectClose(anglesOf(object), [0, 0, 0].with(axis, 4 * Math.PI), 1e-6);
});

test('rotation.y += 0.01 goes on beside a nod', () => {
  const object = new Object3D();
  animator.play(object, rotate(0.01, { axis: [1, 0, 0], repeat: Infinity, yoyo: true }));
  for (let frame = 0; frame < 300; frame++) {
    object.rotation.y += 0.01;
    animator.advance(16);
  }
  expect(Math.abs(object.rotation.y - 3)).toBeLessThan(0.05);
});
