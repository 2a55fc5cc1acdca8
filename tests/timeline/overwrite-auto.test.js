// `overwrite: 'auto'` freezes earlier plays only in the channels and instances that a new play drives.
import { BoxGeometry, Color, InstancedMesh, Mesh, Quaternion, Vector3 } from 'three';
import { Animator, clip, colorTo, diagnostics, moveTo, on, orbit, parallel, rotate } from 'tweenwarp';
import { rotateTo, scale, scaleTo, sequence, translate, valuesTo, warps } from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { robot, shown } from '../sprites/sheets.js';
import { BOTH_PATHS, expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { mixInOklab } from '../value/oklab.js';
import { makeGrid } from '../warps/support.js';

const auto = { overwrite: 'auto' };
const newSprite = () => ({ position: { x: 0, y: 0 }, rotation: 0, scale: { x: 1, y: 1 } });
let animator;

beforeEach(() => (animator = new Animator()));
afterEach(() => {
  animator.cancel();
  expect(diagnostics().usedBytes).toBe(0);
});

describe.each(BOTH_PATHS)('on %s', (_, makeRig) => {
  let rig;
  const play = (motion, options) => animator.play(rig.target, motion, options);
  const expectAt = (position, index) => expectClose(rig.position(index), position, 20 * rig.tolerance);

  beforeEach(() => (rig = makeRig(1)));

  test('an earlier play is frozen in one axis, plays on in the others, and stops with the last', async () => {
    const first = play(moveTo([10, 10, 10]));
    animator.advance(200);
    play(translate({ y: 1 }), auto);
    expectAt([2, 2, 2]);
    animator.advance(300);
    expectAt([5, 2.3, 5]);
    expect(first.state).toBe('playing');
    play(moveTo({ x: 0, z: 0 }), auto);
    expect([first.state, await first.finished]).toEqual(['stopped', false]);
    animator.advance(500);
    expectAt([2.5, 2.8, 2.5]);
  });

  test('cancelling the earlier play takes back only what it still drives', () => {
    const first = play(parallel([translate([10, 0, 0]), scale(3)]));
    animator.advance(500);
    play(translate([0, 0, 0]), auto);
    first.cancel();
    expectAt([5, 0, 0]);
    expectClose(rig.scale(), [1, 1, 1], rig.tolerance);
  });

  test('an orbit that loses x keeps its way in z, and its turn', () => {
    play(translate([2, 0, 0], { duration: 0 }));
    play(orbit(2));
    animator.advance(250);
    play(translate({ x: 0 }), auto);
    animator.advance(500);
    expectAt([2 * Math.cos(0.5), 0, -2 * Math.sin(1.5)]);
    expectClose(rig.orientation(), new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), 1.5), 1e-5);
  });

  test('a walk keeps to the heading at which the turn beneath it was frozen', () => {
    const turn = play(rotate(2));
    play(translate([4, 0, 0], { space: 'local' }));
    animator.advance(250);
    play(rotate(0), auto);
    animator.advance(500);
    expectAt([3 * Math.cos(0.5), 0, -3 * Math.sin(0.5)]);
    expect(turn.state).toBe('stopped');
  });

  test.each([100, 1000])('a walk of %i ms that is taken over no longer swings with a turn', (duration) => {
    play(rotate(2));
    play(translate([4, 0, 0], { space: 'local', duration }));
    animator.advance(250);
    const before = rig.position();
    play(translate([0, 1, 0]), auto);
    animator.advance(500);
    expectAt([before.x, 0.5, before.z]);
  });

  test('overlays and persist plays are spared', () => {
    const bob = play(translate({ y: 4 }, { repeat: Infinity, yoyo: true }));
    const timeline = play(moveTo({ x: 10 }), { persist: true });
    animator.advance(200);
    play(translate([0, 0, 2]), auto);
    animator.advance(500);
    expectAt([7, 2.8, 1]);
    expect([bob.state, timeline.state]).toEqual(['playing', 'playing']);
  });

  test.each([1, 3, 60])('a timeline takes its target back after %i interrupted flights', (flights) => {
    const timeline = play(moveTo([8, 4, 0]), { persist: true, paused: true });
    timeline.seek(500);
    for (let flight = 0; flight < flights; flight++) {
      play(flight % 3 ? moveTo({ y: flight }) : parallel([moveTo([1, 1, 1]), scaleTo(2)]), auto);
      animator.advance(100);
    }
    timeline.seek(750);
    expectAt([6, 3, 0]);
    animator.advance(2000);
    expectAt([6, 3, 0]);
  });

  test('a play does not take over from itself, and one that was never shown leaves no trace', () => {
    const unseen = play(translate([9, 9, 9], { from: [5, 5, 5] }));
    play(parallel([translate([2, 0, 0]), on(rig.target, translate([0, 2, 0]), { only: 0 })]), auto);
    animator.advance(500);
    expectAt([1, 1, 0]);
    expect(unseen.state).toBe('stopped');
  });

  test('a new goal in every frame loses no frame, even where the earlier play goes on', () => {
    play(parallel([scale(2), moveTo([100, 0, 0], { duration: 300 })]));
    animator.update(0);
    for (let frame = 1; frame <= 20; frame++) {
      play(moveTo([10, 0, 0], { duration: 300 }), auto);
      animator.update(20 * frame);
    }
    expectAt([10 * (1 - (1 - 20 / 300) ** 20), 0, 0]);
  });

  test.each([
    ['nothing', () => {}],
    ['a long turn', () => play(rotate(9, { duration: 1e9 }))],
    ['a paused timeline', () => play(moveTo([1, 2, 3]), { persist: true, paused: true })],
  ])('memory stays flat over %s', (_, playBeneath) => {
    playBeneath();
    const motions = [parallel([moveTo([1, 2, 3]), scaleTo(2)]), moveTo({ y: 5 }), scaleTo(1), moveTo([0, 0])];
    const mostBytes = (calls) => {
      let most = 0;
      for (let call = 0; call < calls; call++) {
        play(motions[call % 4], auto);
        if (call % 7) animator.advance(1);
        most = Math.max(most, diagnostics().usedBytes);
      }
      return most;
    };
    const early = mostBytes(300);
    expect(mostBytes(1500)).toBeLessThan(1.2 * early);
    expect(animator.plays().length).toBeLessThan(5);
  });

  test('random plays give what stopping each axis of each instance by itself would', () => {
    const KINDS = [
      [moveTo, 0, (value, amount, p) => value + (amount - value) * p],
      [translate, 0, (value, amount, p) => value + amount * p],
      [scaleTo, 3, (value, amount, p) => value + (amount - value) * p],
      [scale, 3, (value, amount, p) => value * (1 + (amount - 1) * p)],
    ];
    for (let seed = 0; seed < 40; seed++) {
      const random = seeded(seed);
      const all = [...Array(random.pick([1, 6, 70])).keys()];
      rig = makeRig(all.length);
      // For each instance and channel, the steps that have driven it.
      const history = all.map(() => [[], [], [], [], [], []]);
      for (let call = 0; call < 14; call++) {
        const [builder, first, formula] = random.pick(KINDS);
        const axes = [...random.pick(['x', 'y', 'xz', 'yz', 'xyz', 'xyz'])];
        const amount = Object.fromEntries(axes.map((axis) => [axis, random.between(0.7, 1.4)]));
        const only = random.chance(0.5) ? all : all.filter(() => random.chance(0.5));
        const [duration, stagger] = [random.pick([200, 900, 5000]), random.pick([0, 5])];
        const overwrite = random.chance(0.6) && 'auto';
        const at = animator.time;
        play(builder(amount, { duration }), { only, stagger, overwrite, at });
        only.forEach((index, place) => {
          for (const axis of axes) {
            const steps = history[index][first + 'xyz'.indexOf(axis)];
            if (overwrite) for (const step of steps) step.until = Math.min(step.until, at);
            steps.push({
              formula,
              amount: amount[axis],
              start: at + place * stagger,
              duration,
              until: Infinity,
            });
          }
        });
        animator.advance(random.pick([0, 16, 150, 600]));
        const apply = (value, { formula, amount, start, duration, until }) =>
          formula(
            value,
            amount,
            Math.min(Math.max((Math.min(animator.time, until) - start) / duration, 0), 1),
          );
        for (const index of all) {
          const expected = history[index].map((steps, channel) => steps.reduce(apply, channel < 3 ? 0 : 1));
          const actual = [...rig.position(index), ...rig.scale(index)];
          expectClose(actual, expected, 10 * rig.tolerance, `seed ${seed}, call ${call}, instance ${index}`);
        }
      }
      animator.stop();
    }
  });
});

test('each number of an object is a channel', () => {
  const bag = { a: 0, b: 0 };
  const first = animator.play(bag, valuesTo({ a: 10, b: 10 }));
  animator.advance(400);
  animator.play(bag, valuesTo({ a: 0 }), auto);
  animator.advance(500);
  expectClose([bag.a, bag.b], [2, 9], 1e-12);
  expect(first.state).toBe('playing');
  animator.play(bag, valuesTo({ b: 0 }), auto);
  expect(first.state).toBe('stopped');
});

describe('between pose or colour steps and valuesTo', () => {
  test('an axis is taken over in either direction', () => {
    const mesh = new Mesh();
    const numbers = animator.play(mesh.position, valuesTo({ x: 10, y: 10 }));
    animator.advance(200);
    const flight = animator.play(mesh, moveTo({ x: 0, z: 10 }), auto);
    animator.advance(500);
    expectClose(mesh.position, [1, 7, 5], 1e-9);
    animator.play(mesh, valuesTo({ position: { z: 0 } }), auto);
    animator.advance(200);
    expectClose(mesh.position, [0.6, 9, 4], 1e-9);
    animator.play(mesh, valuesTo({ position: { x: 0 } }), auto);
    expect([numbers.state, flight.state]).toEqual(['playing', 'stopped']);
  });

  test.each([
    ['an orientation', () => new Mesh(), rotateTo([0, 1, 0]), valuesTo({ rotation: { y: 1 } })],
    ['a colour', () => new Mesh(), colorTo('red'), valuesTo({ material: { color: { g: 0.5 } } })],
    ['a 2D angle', newSprite, rotate(1), valuesTo({ rotation: 1 })],
  ])('%s leaves the earlier play nothing', (_, make, ...motions) => {
    const target = make();
    const states = [...motions, motions[0]].map((motion) => {
      const playback = animator.play(target, motion, auto);
      animator.advance(100);
      return playback;
    });
    expect(states.map(({ state }) => state)).toEqual(['stopped', 'stopped', 'playing']);
  });
});

test('a colour is taken over apart from the pose', () => {
  const mesh = new Mesh();
  animator.play(mesh, parallel([colorTo([1, 0, 0]), moveTo([10, 0, 0])]));
  animator.advance(400);
  animator.play(mesh, colorTo([0, 0, 1]), auto);
  animator.advance(500);
  expectClose(mesh.material.color, mixInOklab(mixInOklab([1, 1, 1], [1, 0, 0], 0.4), [0, 0, 1], 0.5), 1e-6);
  expect(mesh.position.x).toBeCloseTo(9, 9);
});

test('the colours of some instances are taken over, and the others play on', () => {
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, 70);
  const first = animator.play(instances(mesh), colorTo([1, 0, 0]));
  animator.advance(400);
  animator.play(instances(mesh), colorTo([0, 0, 1]), { ...auto, only: [3, 69] });
  animator.advance(500);
  const red = (share) => mixInOklab([1, 1, 1], [1, 0, 0], share);
  const color = new Color();
  for (let index = 0; index < 70; index++) {
    mesh.getColorAt(index, color);
    expectClose(color, index % 66 === 3 ? mixInOklab(red(0.4), [0, 0, 1], 0.5) : red(0.9), 1e-5);
  }
  animator.play(instances(mesh), colorTo([0, 1, 0]), auto);
  expect([first.state, animator.plays().length]).toEqual(['stopped', 1]);
});

test('on a 2D object, two axes and an angle take over all of a 3D play', () => {
  const sprite = newSprite();
  const first = animator.play(sprite, parallel([moveTo([9, 9, 0]), scale(2), rotate(40)]));
  animator.advance(500);
  animator.play(sprite, parallel([moveTo([1, 1]), scaleTo([1, 1]), rotateTo(0)]), auto);
  expect(first.state).toBe('stopped');
  animator.advance(1000);
  expect(sprite.rotation).toBeCloseTo(6 * Math.PI, 9);
});

test('a warp stops earlier warps, but not a persist one', () => {
  const grid = makeGrid();
  const plays = [false, true].map((persist) => animator.play(grid, warps.waves(), { persist }));
  animator.advance(300);
  const before = grid.positions.slice();
  animator.play(grid, warps.ripple(), auto);
  animator.advance(0);
  expect(plays.map(({ state }) => state)).toEqual(['stopped', 'playing']);
  expectClose(grid.positions, before, 1e-4);
});

test('a clip stops an earlier one only if it takes all of its sprites', () => {
  const group = robot({ count: 2 });
  const walk = clip('walk', { fps: 10, repeat: Infinity });
  const both = animator.play(group, walk);
  const one = animator.play(group, walk, { ...auto, only: 1 });
  animator.advance(150);
  const frame = shown(group);
  animator.advance(100);
  expect(shown(group)).not.toEqual(frame);
  animator.play(group, sequence([walk]), { ...auto, only: 1 });
  expect([both.state, one.state]).toEqual(['playing', 'stopped']);
});

test('any other word is refused, and what was playing plays on', () => {
  const mesh = new Mesh();
  const first = animator.play(mesh, moveTo([1, 0, 0]));
  expect(() => animator.play(mesh, moveTo([2, 0, 0]), { overwrite: 'all' })).toThrow(/true, false, "auto"/);
  expect(() => animator.play(mesh, parallel([moveTo([2, 0]), valuesTo({ no: 1 })]), auto)).toThrow(/no of/);
  expect(first.state).toBe('playing');
});
