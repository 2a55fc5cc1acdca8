import { Object3D } from 'three';
import { Animator, call, diagnostics, moveTo, on, orbit, parallel, rotate, rotateTo, scale } from 'tweenwarp';
import { sequence, shear, staggerGrid, translate, wait } from 'tweenwarp';
import { identities } from '../support/poses.js';

const step = translate([1, 0, 0]);
const endless = rotate(1, { repeat: Infinity });
const nest = (depth, wrap, motion = step) => (depth ? nest(depth - 1, wrap, wrap(motion)) : motion);
const badMatrices = identities(200).fill(0, 16 * 130, 16 * 131);
const animator = new Animator();
const matrices = identities(3);
const play = (motion, options) => () => animator.play(matrices, motion, options);

test.each([
  [() => translate([1, NaN, 0]), RangeError, /translate: offset\.y .* NaN/],
  [() => translate([1]), RangeError, /2 or 3 numbers/],
  [() => translate('up'), TypeError, /"up"/],
  [() => translate([1, 0, 0], { duraton: 5 }), TypeError, /unknown option "duraton"/],
  [() => translate([1, 0, 0], { space: 'world' }), RangeError, /space .*"parent", "local"/],
  [() => rotate(1, { axis: [0, 0, 0] }), RangeError, /axis/],
  [() => rotate(Infinity), RangeError, /angle/],
  [() => rotate(1, { duration: -1 }), RangeError, /duration/],
  [() => rotate(1, { repeat: 1.5 }), RangeError, /repeat/],
  [() => rotate(1, { yoyo: 'yes' }), TypeError, /yoyo/],
  [() => rotate(1, { ease: 7 }), TypeError, /ease/],
  [() => rotate(1, { repeat: Infinity, duration: 0 }), RangeError, /endless repeat/],
  [() => rotate(1, { accumulate: true, yoyo: true }), RangeError, /accumulate/],
  [() => rotate(1, { accumulate: true, from: 1 }), RangeError, /accumulate/],
  [() => orbit(1, { pivot: null }), TypeError, /pivot/],
  [() => rotateTo([0, 0, 0, 0]), RangeError, /orientation/],
  [() => shear({ xx: 1 }), TypeError, /"xx"/],
  [() => wait(-1), RangeError, /wait/],
  [() => call(), TypeError, /callback/],
  [() => staggerGrid({ columns: 0, each: 1 }), RangeError, /columns/],
  [() => sequence(step), TypeError, /array/],
  [() => sequence([step, translate]), TypeError, /a motion/],
  [() => sequence([endless, step]), RangeError, /endless/],
  [() => parallel([endless], { repeat: 1 }), RangeError, /endless/],
  [() => sequence([step, rotate(1, { delay: -1001 })]), RangeError, /delay/],
  [
    () => sequence([step, moveTo([0, 0, 0])], { accumulate: true }),
    RangeError,
    /all relative or all absolute/,
  ],
  [() => sequence([step], { defaults: { delay: 1 } }), TypeError, /"delay"/],
  [() => nest(257, (motion) => sequence([motion])), RangeError, /256/],
  [() => nest(60, (motion) => parallel([motion, motion])), RangeError, /200000/],
  [
    () =>
      nest(
        17,
        (motion) => parallel([motion, motion]),
        nest(200, (motion) => sequence([motion])),
      ),
    RangeError,
    /groups/,
  ],
  [() => animator.play(step), TypeError, /no target/],
  [() => animator.play(null, step), TypeError, /target/],
  [() => animator.play({}, step), TypeError, /target/],
  [() => animator.play(new Float64Array(16), step), TypeError, /Float32Array/],
  [() => animator.play(new Float32Array(17), step), RangeError, /16/],
  [() => animator.play(new Float32Array(16 * 4_194_305), step), RangeError, /4194304/],
  [() => animator.play(badMatrices, step), RangeError, /matrix 130/],
  [() => animator.play([new Object3D(), 3], step), TypeError, /object 1/],
  [() => animator.play(Array(2).fill(new Object3D()), step), RangeError, /twice/],
  [() => animator.play(new Object3D().translateX(NaN), step), RangeError, /finite/],
  [() => animator.update(NaN), RangeError, /time/],
  [() => new Animator({ reducedMotion: 'yes' }), RangeError, /reducedMotion/],
  [play(parallel([step, on(badMatrices, step)]), { overwrite: true }), RangeError, /matrix 130/],
  [play(step, { onDone() {} }), TypeError, /"onDone"/],
  [play(step, { stagger: [1, 2] }), RangeError, /length must be 3/],
  [play(step, { stagger: () => NaN }), RangeError, /stagger of instance 0/],
  [play(step, { stretch: [1, 0, 1] }), RangeError, /stretch of instance 1/],
  [play(step, { only: 3 }), RangeError, /only/],
  [play(endless, { speed: -1 }), RangeError, /endless/],
  [play(rotate(1, { delay: -1 })), RangeError, /delay/],
  [play(scale((index) => (index === 2 ? NaN : 1))), RangeError, /instance 2/],
  [play(translate(new Float32Array(8))), RangeError, /length must be 9/],
])('%s is refused, and what was playing plays on', (attempt, type, message) => {
  matrices.set(identities(3));
  const playback = animator.play(matrices, step);
  animator.advance(250);
  const { usedBytes } = diagnostics();
  expect(attempt).toThrow(type);
  expect(attempt).toThrow(message);
  expect(diagnostics().usedBytes).toBe(usedBytes);
  animator.advance(250);
  expect([matrices[44], playback.state]).toEqual([0.5, 'playing']);
  playback.stop();
});

test('motions at the limits play', () => {
  const deep = nest(256, (motion) => sequence([motion], { duration: 1000 }));
  const wide = sequence(Array(200_000).fill(translate([0, 2 ** -10, 0], { duration: 0.001 })));
  const target = identities(5);
  animator.play(target, deep, { stagger: 1 });
  animator.play(target, wide);
  animator.advance(500);
  expect([target[12], target[13]]).toEqual([0.5, 200_000 / 1024]);
  animator.stop();
});
