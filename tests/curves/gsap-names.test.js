import { createRequire } from 'node:module';
import { gsap } from 'gsap';
import { Animator, curves, sequence, translate } from 'tweenwarp';

afterAll(() => gsap.ticker.sleep());

const times = Float64Array.from({ length: 199 }, (_, index) => index / 198);
const modes = (name, inside = '') => ['', '.in', '.out', '.inOut'].map((mode) => name + mode + inside);

test.each([
  ...[
    'none',
    'strong.in',
    ...['power0', 'power1', 'power2', 'power3', 'power4'].flatMap((name) => modes(name)),
  ].map((name) => [name, 1e-12]),
  ...['sine', 'circ', 'bounce', 'back', ...modes('back', '(2.5)')].map((name) => [name, 1e-12]),
  // These are read from a table.
  ...[...modes('elastic', '(1.2, 0.4)'), 'elastic.out(0.5)', 'elastic.inOut(1)'].map((name) => [name, 1e-4]),
])('%s is GSAP’s ease of that name, within %d', (name, tolerance) => {
  const theirs = gsap.parseEase(name);
  const errors = curves.sample(name, times).map((value, index) => Math.abs(value - theirs(times[index])));
  expect(Math.max(...errors)).toBeLessThan(tolerance);
});

test.each(['power5.in', 'power2.out(3)', 'back.out()', 'back.out(a)', 'elastic(1, 0)', 'slow(0.7)'])(
  '%s is refused',
  (ease) => expect(() => translate([1, 0, 0], { ease })).toThrow(RangeError),
);

test('a motion or a curve from another copy of the package is refused as that', () => {
  const other = createRequire(import.meta.url)('tweenwarp');
  const motion = other.wait(1);
  for (const attempt of [
    () => new Animator().play(motion),
    () => new Animator().play({}, motion),
    () => sequence([motion]),
  ])
    expect(attempt).toThrow(/is a motion from another copy of tweenwarp/);
  expect(() => translate([1, 0, 0], { ease: other.curves.quad.in })).toThrow(/is a curve from another copy/);
  expect(() => other.translate([1, 0, 0], { ease: curves.quad.in })).toThrow(/is a curve from another copy/);
});
