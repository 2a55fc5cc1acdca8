// The browser's half of gpu-numbers.test.js. Each function returns the frames that its twins have compared.
import * as tw from 'tweenwarp';
import { seeded } from '../../support/random.js';
import { CURVES, Motions } from './motions.js';
import { MatrixTwins, MeshTwins, newContext, newRenderer, preference } from './twins.js';

const MONTH = 30 * 24 * 3600e3;

const gl = newContext();
const renderer = newRenderer();

/** Even seeds play on a bare array, and odd ones on a mesh, with colours. */
function withTwins(seed, action) {
  const random = seeded(seed);
  const count = random.pick([1, 37, 64, 130, 257]);
  const twins = seed % 2 ? new MeshTwins(renderer, count) : new MatrixTwins(gl, count);
  action(twins, new Motions(random, seed % 2), random);
  preference.matches = false;
  twins.both((animator) => animator.stop());
  twins.gpu.dispose();
  return twins.frames;
}

export function oneMotion(seed) {
  return withTwins(seed, (twins, motions, random) => {
    const [motion, options] = [motions.motion(), motions.spread()];
    // Inside a group that repeats, the spread is not at the top of the timing tree.
    const outer = random.chance(0.25) && { repeat: 1, yoyo: true, ease: 'quad.inOut' };
    twins.both((animator, target, own) => {
      own.play = outer
        ? animator.play(tw.sequence([tw.wait(50), tw.on(target, motion, options)], outer))
        : animator.play(target, motion, options);
    });
    const { duration } = twins.sides[0].play;
    for (let time = 0; time < duration; time += random.between(0, duration / 4)) twins.update(time);
    twins.update(duration + 1);
  });
}

export function longLoop(seed) {
  return withTwins(seed, (twins, motions, random) => {
    const motion = tw.parallel([motions.motion({ endless: true }), motions.motion({ endless: true })]);
    const options = { stagger: 977.7, ...(seed % 4 < 2 && { stretch: (index) => 0.5 + (index % 17) / 11 }) };
    twins.both((animator, target) => animator.play(target, motion, options));
    twins.update(0);
    for (const start of [2e5, MONTH / 3, MONTH, 12 * MONTH]) {
      for (let frame = 0; frame < 3; frame++) twins.update(start + 400 * frame + random.between(0, 400));
    }
  });
}

/** Plays, chases and controls, one after another. */
export function series(seed) {
  return withTwins(seed, (twins, motions, random) => {
    twins.both((animator, target, own) => (own.plays = []));
    const start = (verb, motion, options) =>
      twins.both((animator, target, own) => own.plays.push(animator[verb](target, motion, options)));
    const control = (action) => {
      const which = random.integer(0, twins.sides[0].plays.length - 1);
      const { state, duration } = twins.sides[0].plays[which];
      const share = random();
      if (state !== 'playing' && state !== 'paused') return;
      twins.both((animator, target, { plays }) => action(plays[which], share, duration < Infinity));
    };
    const step = (options) => motions.motion({ depth: 1, ...options });
    const actions = [
      () => start('play', step(), motions.spread()),
      () => start('play', step(), { ...motions.spread(), overwrite: 'auto' }),
      () => start('play', step(), { ...motions.spread(), persist: true }),
      () => start('play', step({ goals: false }), { ...motions.spread(), overlay: true }),
      () => start('play', step({ endless: true }), motions.spread()),
      () => start('chase', motions.chaseGoals(), { duration: 700, bounce: random.pick([0, 0.4, -0.5]) }),
      () => control((play, share) => (play.weight = share)),
      () => control((play, share) => (play.speed = 0.5 + share)),
      () =>
        control((play, share, ends) => ends && !play.chases && tryTo(() => play.seek(share * play.duration))),
      () => control((play, share, ends) => ends && tryTo(() => play.reverse())),
      () => control((play, share) => (share < 0.5 ? play.stop() : play.cancel())),
      () => control((play) => play.fadeOut(300)),
      () => (preference.matches = !preference.matches),
    ];
    actions[0]();
    for (let time = 0, round = 0; round < 7; round++) {
      for (let frame = 0; frame < 3; frame++) twins.update((time += random.between(10, 200)));
      random.pick(actions)();
    }
  });
}

/** A chase can be neither sought nor reversed. */
function tryTo(action) {
  try {
    action();
  } catch (error) {
    if (!/chase/.test(error.message)) throw error;
  }
}

export function everyCurve() {
  const twins = new MatrixTwins(gl, 500);
  const eases = Object.entries(CURVES);
  const errors = eases.map(([name, ease], index) => {
    twins.both((animator, target) => {
      animator.cancel();
      animator.play(target, tw.translate([10, 0, 0], { ease }), { stagger: 2.003, at: 2000 * index });
    });
    return { name, ...twins.update(2000 * index + 999.77) };
  });
  twins.gpu.dispose();
  return errors;
}

/** Frames and staggers that fall exactly on the jumps of repeats, stepped eases and keys. */
export function roundTimes(stretched) {
  const twins = new MatrixTwins(gl, 100);
  const motion = tw.parallel([
    tw.translate([3, 0, 0], { duration: 30, repeat: Infinity }),
    tw.translate([0, 3, 0], { duration: 70, repeat: 5 }),
    tw.sequence([tw.wait(20), tw.scale(2, { duration: 0 }), tw.rotate(1, { duration: 10, repeat: 2 })], {
      repeat: 9,
    }),
    tw.keyframes(tw.translate, [{ z: 0 }, { z: 1 }, { z: 2 }, { z: 3 }, { z: 4 }], {
      duration: 400,
      interpolation: 'step',
    }),
  ]);
  const options = { stagger: 5, ...(stretched && { stretch: (index) => [1, 2, 0.5][index % 3] }) };
  twins.both((animator, target) => animator.play(target, motion, options));
  for (let time = 0; time <= 900; time += 50) twins.update(time);
  twins.gpu.dispose();
  return twins.frames;
}
