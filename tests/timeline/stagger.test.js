import { Animator, on, stagger, translate } from 'tweenwarp';
import { Object3D } from 'three';
import { identities } from '../support/poses.js';

const rise = translate([0, 1e4, 0], { duration: 1e4 });
const row = (xs) => xs.map((x) => new Object3D().translateX(x));

/** Each object rises a unit a millisecond, so its height tells its delay. */
function delays(options, objects = row([0, 1, 2, 3, 4]), more) {
  const animator = new Animator();
  animator.play(objects, rise, { stagger: stagger(options), ...more });
  animator.advance(5000);
  return objects.map(({ position }) => Math.round(1e6 * (5000 - position.y)) / 1e6 + 0);
}

test.each([
  [{ each: 10 }, [0, 10, 20, 30, 40]],
  [{ total: 100, from: 'last' }, [100, 75, 50, 25, 0]],
  [{ each: 10, from: 'center' }, [20, 10, 0, 10, 20]],
  [{ total: 100, from: 'edges' }, [0, 50, 100, 50, 0]],
  [{ total: 160, ease: 'quad.in' }, [0, 10, 40, 90, 160]],
  [{ each: 100, from: [1.25, 0] }, [100, 0, 50, 150, 250]],
])('stagger(%j) delays by %j', (options, expected) => expect(delays(options)).toEqual(expected));

test('from the centre of an even count, the two middle ones go at once; and a lone one has no delay', () => {
  expect(delays({ total: 90, from: 'center' }, row([0, 0, 0, 0]))).toEqual([90, 0, 0, 90]);
  expect(delays({ total: 90 }, row([0]))).toEqual([0]);
});

test('a random order is a permutation that follows its seed', () => {
  const order = (seed) => delays({ each: 1, from: 'random', seed }, row(Array(50).fill(0)));
  expect(order(1).toSorted((a, b) => a - b)).toEqual([...Array(50).keys()]);
  expect(order(1)).toEqual(order(1));
  expect(order(1)).not.toEqual(order(2));
});

test('it is counted within `only`', () => {
  expect(delays({ total: 100 }, undefined, { only: [4, 2] })).toEqual([5000, 5000, 100, 5000, 0]);
});

test('a point is measured to instances as they stand when played', () => {
  const matrices = identities(2);
  const motion = on(matrices, rise, { stagger: stagger({ each: 10, from: { x: 0, y: 0, z: 0 } }) });
  matrices.set([3, 0, 4], 16 + 12);
  expect(new Animator().play(motion).duration).toBe(1e4 + 50);
});

test.each([
  [{}, /each or total/],
  [{ each: 1, total: 2 }, /not both/],
  [{ each: -1 }, /each/],
  [{ each: 1, from: 'middle' }, /"center"/],
  [{ each: 1, from: [1] }, /two or three/],
  [{ each: 1, seed: 0.5 }, /seed/],
])('stagger(%j) is refused', (options, message) => expect(() => stagger(options)).toThrow(message));
