import { Animator, sequence, shake } from 'tweenwarp';
import { BOTH_PATHS, RIGS, expectClose } from '../support/poses.js';

/** An instance's position at every millisecond. */
function trace(makeRig, motion, index = 0, length = 1000) {
  const rig = makeRig(index + 1);
  const animator = new Animator();
  animator.play(rig.target, motion);
  return Array.from({ length: length + 1 }, (_, time) => (animator.advance(time && 1), rig.position(index)));
}

const strides = (places) => places.slice(1).map((place, at) => place.clone().sub(places[at]));
const longest = (vectors) => Math.max(...vectors.map((vector) => vector.length()));

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  test('starts from rest, stays smoothly within its amount, and dies away to exactly nothing', () => {
    for (const seed of [undefined, 1, -5, 2 ** 40 + 9]) {
      const places = trace(makeRig, shake(2, { seed }));
      expect([places[0].length(), places[1000].length()]).toEqual([0, 0]);
      expect(places[1].length()).toBeLessThan(0.005);
      expect(longest(places)).toBeGreaterThan(1);
      expect(longest(places)).toBeLessThanOrEqual(2 + 1e-6);
      expect(longest(places.slice(900))).toBeLessThan(0.06);
      // Crossing the whole ball in 50 ms, smoothly, changes the speed by no more than this.
      expect(longest(strides(strides(places)))).toBeLessThan((6 * 4) / 50 ** 2 + 0.001);
    }
  });

  test('a vector bounds each axis, even under an ease that overshoots', () => {
    const places = trace(makeRig, shake([0, 3, 0.1], { ease: 'back.inOut' }));
    const reach = ['x', 'y', 'z'].map((axis) => Math.max(...places.map((place) => Math.abs(place[axis]))));
    expect(reach[0]).toBe(0);
    expect([reach[1] > 1, reach[1] <= 3, reach[2] <= 0.1]).toEqual([true, true, true]);
  });

  test('the axes that it does not name are left alone', () =>
    expect(trace(makeRig, shake({ y: 3 }))).toEqual(trace(makeRig, shake([0, 3, 0]))));

  test('frequency is for each second, whatever gives the duration', () => {
    const stops = (motion) => {
      const speeds = strides(trace(makeRig, motion, 0, 2000)).map((stride) => stride.length());
      return speeds.filter((speed, at) => speed < speeds[at - 1] && speed <= speeds[at + 1]).length;
    };
    expect(Math.abs(stops(shake(1, { duration: 8000 })) - 40)).toBeLessThanOrEqual(1);
    const slow = sequence([shake(1, { frequency: 5 })], { defaults: { duration: 20_000 } });
    expect(Math.abs(stops(slow) - 10)).toBeLessThanOrEqual(1);
  });

  test('each seed and each instance has its own noise, which is the same on every kind of target', () => {
    const at = (rig, seed, index) => trace(rig, shake(1, { seed }), index, 130).at(-1);
    const places = [0, 1].flatMap((seed) => [0, 1, 66].map((index) => at(makeRig, seed, index)));
    for (const [index, place] of places.entries())
      for (const other of places.slice(0, index)) expect(place.distanceTo(other)).toBeGreaterThan(0.02);
    expectClose(places[5], at(RIGS.objects, 1, 66), 1e-5);
  });

  test('a seek shows what playing does', () => {
    const rig = makeRig();
    const animator = new Animator();
    const playback = animator.play(rig.target, shake(1), { paused: true });
    const places = trace(makeRig, shake(1));
    for (const time of [730, 20, 333]) {
      playback.seek(time);
      animator.advance(0);
      expect(rig.position()).toEqual(places[time]);
    }
  });
});

test('bad arguments are named', () => {
  expect(() => shake('hard')).toThrow(/shake: amount must be a number/);
  expect(() => shake([1, NaN, 0])).toThrow(/shake: amount.y must be a finite/);
  expect(() => shake(1, { frequency: 0 })).toThrow(/shake: frequency must be greater than 0/);
  expect(() => shake(1, { seed: 0.5 })).toThrow(/shake: seed must be a whole number/);
});
