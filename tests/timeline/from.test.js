// `from(motion)`, and the `from` option of goals. Random pose motions with both are in tests/pose/formulas.test.js.
import { BoxGeometry, Color, InstancedMesh, Mesh, Object3D, Quaternion, Vector3 } from 'three';
import { Animator, call, clip, colorTo, diagnostics, fadeTo, from, moveTo, on, parallel } from 'tweenwarp';
import { rotate, rotateTo, sequence, set, translate, valuesTo, wait, warps } from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { BOTH_PATHS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { mixInOklab } from '../value/oklab.js';
import { makeGrid } from '../warps/support.js';

const seekable = { persist: true, paused: true };
const clamp = (share) => Math.min(Math.max(share, 0), 1);
const aboutY = (angle) => new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);
let animator;

beforeEach(() => (animator = new Animator()));
afterEach(() => {
  animator.cancel();
  expect(diagnostics().usedBytes).toBe(0);
});

/** What `read` gives at each of these times of a paused play. */
const film = (playback, times, read) => times.map((time) => (playback.seek(time), read()));

/** A long list of steps on one number, and what they make of it at a time. */
function longList(seed, step) {
  const random = seeded(seed);
  const kinds = [['inverted'], ['jumps'], ['inverted', 'jumps', 'plain']][seed % 3];
  const list = Array.from({ length: 200 }, () => [
    random.pick(kinds),
    random.between(-3, 3),
    random.between(-3, 3),
  ]);
  const motions = list.map(([kind, goal, start]) =>
    kind === 'inverted' ? from(step(goal)) : step(goal, kind === 'jumps' ? start : undefined),
  );
  const valueAt = (time, rest) =>
    list.reduce((value, [kind, goal, start], index) => {
      const p = clamp(time / 10 - index);
      if (kind === 'jumps' && (!index || time >= 10 * index)) value = start;
      return value + (goal - value) * (kind === 'inverted' ? 1 - p : p);
    }, rest);
  const times = Array.from({ length: 30 }, (_, at) =>
    at % 3 ? random.between(0, 2000) : random.between(1980, 2100),
  );
  return { motion: sequence(motions, { defaults: { duration: 10 } }), valueAt, times };
}

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  let rig;
  const play = (motion, options) => animator.play(rig.target, motion, options);
  const expectAt = (position, index) => expectClose(rig.position(index), position, 20 * rig.tolerance);

  beforeEach(() => (rig = makeRig(1)));

  test('an entrance holds its full effect through its delay, forwards and backwards', () => {
    play(moveTo([7, 1, 0], { duration: 0 }));
    animator.advance(1);
    const entrance = play(from(moveTo({ y: -3 }), { delay: 500 }), { persist: true });
    const heights = (steps) => steps.map((ms) => (animator.advance(ms), rig.position().y));
    expectClose(heights([0, 500, 500, 500, 500]), [-3, -3, -1, 1, 1], rig.tolerance);
    entrance.reverse();
    expectClose(heights([500, 500, 900]), [-1, -3, -3], rig.tolerance);
    expectAt([7, -3, 0]);
  });

  test('a goal under from covers nothing, and rides on top when it persists', () => {
    const entrance = play(from(moveTo({ y: -4 })), seekable);
    play(moveTo([2, 4, 0]));
    animator.advance(2000);
    expectAt([2, -4, 0]);
    entrance.seek(750);
    expectAt([2, 2, 0]);
    expect(() => play(from(moveTo([1, 1, 1])), { overlay: true })).not.toThrow();
  });

  test('an inverted rotateTo ends on the live orientation', () => {
    play(rotate(1));
    play(from(rotateTo(aboutY(2))));
    for (const expected of [0.25 + 1.75 * 0.75, 0.5 + 1.5 * 0.5, 0.75 + 1.25 * 0.25, 1]) {
      animator.advance(250);
      expect(rig.orientation().angleTo(aboutY(expected))).toBeLessThan(2e-3);
    }
  });

  test.each([
    ['holds from while it is first', wait(1000), 2],
    ['waits behind an earlier turn', rotate(1), 0.5],
  ])('a rotateTo %s', (_, before, halfway) => {
    const playback = play(sequence([before, rotateTo(aboutY(3), { from: aboutY(2) })]), seekable);
    const expected = [halfway, 2.5, 2, 3, halfway];
    film(playback, [500, 1500, 1000, 2000, 500], rig.orientation).forEach((shown, at) =>
      expect(shown.angleTo(aboutY(expected[at]))).toBeLessThan(2e-3),
    );
  });

  test('a goal holds its from in just the axes that no earlier step drives', () => {
    const playback = play(sequence([translate({ x: 2 }), moveTo([0, 0, 0], { from: [6, 6, 6] })]), seekable);
    const shown = film(playback, [500, 1500], () => rig.position().toArray());
    expectClose(shown.flat(), [1, 6, 6, 3, 3, 3], rig.tolerance);
  });

  test('an earlier step counts across on, but only on its own instances', () => {
    rig = makeRig(2);
    const jump = moveTo({ x: 0 }, { from: { x: 6 } });
    const parts = [
      [translate([2, 0, 0]), 0],
      [jump, 0],
      [jump, 1],
    ];
    animator.play(sequence(parts.map(([motion, only]) => on(rig.target, motion, { only }))));
    animator.advance(500);
    expectAt([1, 0, 0], 0);
    expectAt([6, 0, 0], 1);
  });

  test('a timeline that takes its target back cancels a later goal and its from', () => {
    const timeline = play(moveTo([8, 0, 0]), seekable);
    const flight = play(moveTo([1, 1, 1], { from: [5, 5, 5] }));
    animator.advance(500);
    timeline.seek(500);
    expectAt([4, 0, 0]);
    expect(flight.state).toBe('stopped');
  });

  test.each([0, 1, 2, 5])('long sequence %i is right at any time, in any order', (seed) => {
    rig = makeRig(70);
    const step = (y, start) => moveTo({ y }, start === undefined ? {} : { from: { y: start } });
    const { motion, valueAt, times } = longList(seed, step);
    const playback = play(motion, { ...seekable, stagger: 1.5 });
    for (const time of times) {
      playback.seek(time);
      for (const index of [0, 37, 69]) expectAt([0, valueAt(time - 1.5 * index, 0), 0], index);
    }
  });
});

describe('values', () => {
  test('numbers, colours and fades enter together', () => {
    const mesh = new Mesh();
    const motion = from(parallel([colorTo([1, 0, 0]), fadeTo(0), valuesTo({ renderOrder: 8 })]), {
      delay: 100,
    });
    const playback = animator.play(mesh, motion, seekable);
    for (const [time, share] of [
      [0, 1],
      [850, 0.25],
      [1100, 0],
      [50, 1],
    ]) {
      playback.seek(time);
      expectClose(mesh.material.color, mixInOklab([1, 1, 1], [1, 0, 0], share), 1e-6);
      expectClose([mesh.material.opacity, mesh.renderOrder], [1 - share, 8 * share], 1e-12);
      expect(mesh.material.transparent).toBe(share > 0);
    }
  });

  test('each number holds its from unless an earlier step drives it', () => {
    const bag = { a: 0, b: 0, c: 2 };
    const motion = sequence([valuesTo({ a: 2 }), valuesTo({ a: 0, b: 0, c: 0 }, { from: { a: 8, b: 8 } })]);
    const shown = film(animator.play(bag, motion, seekable), [500, 1500, 0], () => Object.values(bag));
    expect(shown).toEqual([
      [1, 8, 2],
      [4, 4, 1],
      [0, 8, 2],
    ]);
  });

  test('a model fades in from nothing to its own opacities', () => {
    const model = new Object3D().add(new Mesh(), new Mesh());
    model.children[1].material.opacity = 0.4;
    const playback = animator.play(model, fadeTo(1, { from: 0, delay: 100 }), seekable);
    const shown = film(playback, [0, 600, 1100], () =>
      model.children.map(({ material }) => material.opacity),
    );
    expectClose(shown.flat(), [0, 0, 0.5, 0.2, 1, 0.4], 1e-12);
  });

  test('staggered instances jump to their from colour one by one', () => {
    const [mesh, color] = [new InstancedMesh(new BoxGeometry(), undefined, 70), new Color()];
    const motion = sequence([colorTo([1, 0, 0]), colorTo([0, 0, 1], { from: [0, 1, 0] })]);
    animator.play(instances(mesh), motion, { ...seekable, stagger: 10 }).seek(1305);
    for (let index = 0; index < 70; index++) {
      const p = (1305 - 10 * index) / 1000;
      mesh.getColorAt(index, color);
      expectClose(
        color,
        p < 1
          ? mixInOklab([1, 1, 1], [1, 0, 0], p)
          : mixInOklab([0, 1, 0], [0, 0, 1], p - 1).map((part) => Math.max(part, 0)),
        1e-5,
      );
    }
  });

  test.each([0, 1, 2, 5])('long sequence %i is right at any time, in any order', (seed) => {
    const bag = { x: 1 };
    const step = (x, start) => valuesTo({ x }, start === undefined ? {} : { from: { x: start } });
    const { motion, valueAt, times } = longList(seed, step);
    const shown = film(animator.play(bag, motion, seekable), times, () => bag.x);
    expectClose(
      shown,
      times.map((time) => valueAt(time, 1)),
      1e-9,
    );
  });
});

test.each(['fadeOutTiles', 'pageTurn', 'flipX', 'splitRows'])(
  'the transition %s plays from its end to rest',
  (name) => {
    const [entering, leaving] = [makeGrid({ tiled: true }), makeGrid({ tiled: true })];
    const entrance = animator.play(entering, from(warps[name](), { delay: 100 }), seekable);
    const exit = animator.play(leaving, warps[name](), seekable);
    for (const time of [0, 350, 1100]) {
      entrance.seek(time);
      exit.seek(1100 - time);
      expectClose(entering.positions, leaving.positions, 1e-3);
    }
  },
);

test('calls and places inside from keep their times', () => {
  const [object, seen] = [new Object3D(), []];
  const entrance = from(
    sequence([translate([4, 0, 0]), call(() => seen.push(object.position.x))], { at: 200 }),
  );
  animator.play(object, parallel([wait(5000), entrance]));
  for (const ms of [1100, 100]) animator.advance(ms);
  expect(seen).toEqual([0]);
});

test.each([
  [() => from(sequence([wait(1), set({ visible: true })])), /from: set has no full effect/],
  [() => from(clip('walk')), /from: clip has no full effect/],
  [() => from(warps.ripple()), /from: ripple has no full effect/],
  [() => from(moveTo([1, 1], { from: [0, 0] })), /from: moveTo has a start of its own/],
  [() => from(rotate(1, { repeat: 2, accumulate: true })), /from: rotate accumulates/],
  [() => from(rotate(1), { repeat: 2, accumulate: true }), /accumulate needs pose steps without from/],
  [() => moveTo([1, 1], { from: [0, 0], accumulate: true }), /accumulate needs pose steps without from/],
  [() => from({ y: 2 }), /from: motion must be a motion/],
  [() => colorTo('red', { from: 'reddish' }), /colorTo: from must be a CSS colour/],
  [() => fadeTo(1, { from: 2 }), /fadeTo: from must be from 0 to 1/],
  [() => valuesTo({ x: 1 }, { from: { x: NaN } }), /valuesTo: from: x must be a finite number/],
])('%s is refused', (attempt, message) => expect(attempt).toThrow(message));
