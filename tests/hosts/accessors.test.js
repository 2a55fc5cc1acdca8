// Setters that round, accessors that throw, and what a play's own onUpdate writes.
import { Object3D } from 'three';
import { colorTo, moveTo, parallel, scaleTo, valuesTo } from 'tweenwarp';
import { animator, frames } from './support.js';

/** Gives `holder[key]` accessors, which call `hooks` if there are any. */
function intercept(holder, key, hooks) {
  let value = holder[key];
  return Object.defineProperty(holder, key, {
    get: () => (hooks.get?.(), value),
    set(given) {
      value = hooks.set?.(given) ?? given;
    },
  });
}

const flat = () => ({ position: { x: 0, y: 0 }, rotation: 0, scale: { x: 1, y: 1 } });

describe.each([
  ['a 2D object', flat],
  ['an Object3D', () => new Object3D()],
])('%s whose setters round', (_, make) => {
  test.each([7, 60, 240])('reaches its goal in %i frames', (count) => {
    const object = make();
    intercept(object.position, 'y', { set: Math.round });
    intercept(object.scale, 'x', { set: Math.floor });
    animator.play(object, parallel([moveTo([3, 20, 0]), scaleTo(9)]));
    for (let frame = 1; frame <= count; frame++) {
      animator.advance(1000 / count + 1e-9);
      expect(Math.abs(object.position.y - (20 * frame) / count)).toBeLessThanOrEqual(0.5 + 1e-6);
    }
    expect([object.position.x, object.position.y, object.scale.x]).toEqual([3, 20, 9]);
  });

  test('still adopts what others write', () => {
    const object = make();
    intercept(object.position, 'y', { set: Math.round });
    animator.play(object, moveTo([10, 20, 0]));
    animator.advance(120);
    object.position.x += 100;
    animator.advance(880);
    expect(object.position.x).toBeCloseTo(110, 9);
    expect(object.position.y).toBeCloseTo(20, 9);
  });
});

describe('what a play’s own onUpdate writes to its number', () => {
  test.each([7, 60, 240])('is shown but not adopted, in %i frames', (count) => {
    const score = { points: 0 };
    animator.play(score, valuesTo({ points: 20 }), {
      onUpdate: () => (score.points = Math.floor(score.points)),
    });
    for (let frame = 1; frame <= count; frame++) {
      animator.advance(1000 / count + 1e-9);
      expect(score.points).toBe(Math.floor((20 * frame) / count));
    }
  });

  test('does not hide what others write, even in their own onUpdate', () => {
    const score = { points: 0 };
    animator.play({ x: 0 }, valuesTo({ x: 1 }, { duration: 100 }), { onUpdate: () => (score.points += 100) });
    animator.play(score, valuesTo({ points: 20 }), {
      onUpdate: () => (score.points = Math.floor(score.points)),
    });
    frames(10, 100);
    expect(score.points).toBeCloseTo(120, 9);
  });

  test('is adopted again once the play has stopped there', () => {
    const score = { points: 0 };
    animator.play(score, valuesTo({ points: 20 }));
    animator.play(score, valuesTo({ points: 0 }, { delay: 5000 }), { onUpdate: (play) => play.stop() });
    animator.advance(500);
    score.points += 100;
    animator.advance(500);
    expect(score.points).toBe(120);
  });

  test('but a pose is adopted', () => {
    const object = new Object3D();
    animator.play(object, moveTo([10, 0, 0]), { onUpdate: () => (object.position.x += 1) });
    frames(4, 250);
    expect(object.position.x).toBeCloseTo(14, 9);
  });
});

describe.each([
  ['a number', () => ({ x: 0 }), (target) => [target, 'x'], valuesTo({ x: 1 })],
  ['a colour', () => ({ r: 0, g: 0, b: 0 }), (target) => [target, 'g'], colorTo('white')],
  ['a pose', () => new Object3D(), ({ position }) => [position, 'y'], moveTo([1, 1, 1])],
  ['a 2D pose', flat, ({ position }) => [position, 'y'], moveTo([1, 1, 0])],
])('an accessor of %s that throws', (_, make, placeIn, motion) => {
  const boom = new RangeError('boom');
  const valueOf = (target) => Reflect.get(...placeIn(target));
  function fragile(kind) {
    const state = { target: make(), broken: false };
    intercept(...placeIn(state.target), {
      [kind]() {
        if (state.broken) throw boom;
      },
    });
    return state;
  }

  test.each(['get', 'set'])('in %s is reported once, skipped, and catches up', (kind) => {
    const [state, other] = [fragile(kind), make()];
    animator.play([state.target, other], motion, { name: 'intro' });
    for (let spell = 0; spell < 2; spell++) {
      animator.advance(100);
      state.broken = true;
      const before = valueOf(other);
      const message = 'the play "intro" skipped a target that threw: boom';
      expect(() => animator.advance(100)).toThrow(
        expect.objectContaining({ message, name: 'RangeError', cause: boom }),
      );
      expect(valueOf(other)).toBeGreaterThan(before);
      frames(2, 50);
      state.broken = false;
      animator.advance(100);
      expect(valueOf(state.target)).toBe(valueOf(other));
    }
    animator.advance(200);
    expect(valueOf(state.target)).toBeCloseTo(1, 9);
  });

  test('is thrown as it is by a play with no name', () => {
    const state = fragile('set');
    animator.play(state.target, motion);
    state.broken = true;
    expect(() => frames(1)).toThrow(/^boom$/);
  });

  test('is reported for each play, one an update', () => {
    const states = [fragile('set'), fragile('set')];
    states.forEach((state, index) => animator.play(state.target, motion, { name: `play ${index}` }));
    for (const state of states) state.broken = true;
    expect(() => frames(1)).toThrow('play 0');
    expect(() => frames(1)).toThrow('play 1');
    frames(3);
  });
});
