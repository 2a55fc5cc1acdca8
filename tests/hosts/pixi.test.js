// Tints, turns and destroyed objects, with the real PixiJS.
import { jest } from '@jest/globals';
import { Color } from 'three';
import { colorTo, fadeTo, on, orbit, parallel, rotate, sequence, set } from 'tweenwarp';
import { lookAt, translate, valuesTo, wait } from 'tweenwarp';
import { seeded } from '../support/random.js';
import { animator, frames, pixi } from './support.js';

const { Container, Particle, Sprite, Texture } = pixi;

describe('a tint', () => {
  test.each([
    ['a sprite', () => new Sprite()],
    ['a particle', () => new Particle(Texture.EMPTY)],
  ])('of %s goes the way of a Color, at any frame rate', (_, make) => {
    const random = seeded(3);
    for (let round = 0; round < 10; round++) {
      const [from, to] = [random.integer(0, 0xffffff), random.integer(0, 0xffffff)];
      const [target, color] = [Object.assign(make(), { tint: from }), new Color(from)];
      animator.play([target, color], colorTo(to));
      frames(30, 10);
      expect(target.tint).toBe(color.getHex());
      frames(7, 100);
      expect(target.tint).toBe(to);
    }
  });

  test('keeps its place among colorTo steps when it is set', () => {
    const sprite = new Sprite();
    const motion = sequence([colorTo('red'), set({ tint: 'lime' }), wait(100), colorTo('blue')]);
    const play = animator.play(sprite, motion, { persist: true, paused: true });
    expect([2100, 1050, 0].map((time) => (play.seek(time), sprite.tint))).toEqual([0xff, 0xff00, 0xffffff]);
  });
});

test('a buffer is told of new numbers', () => {
  const buffer = new pixi.Buffer({ data: new Float32Array(4), usage: pixi.BufferUsage.VERTEX });
  const updated = jest.fn();
  buffer.on('update', updated);
  animator.play(buffer, valuesTo({ data: [1, 2, 3, 4] }));
  frames(2);
  expect(updated).toHaveBeenCalledTimes(2);
});

test.each([1, 7, 60])('a 2D rotation counts its turns in %i frames', (count) => {
  const random = seeded(count);
  for (let round = 0; round < 16; round++) {
    const sprites = [new Container(), new Container(), new Container()];
    // Each is the same for all, a function, or a typed array.
    const amount = (draw) => {
      const values = sprites.map(draw);
      const form = random.integer(0, 2);
      const each = jest.fn((index) => values[index]);
      if (!form) values.fill(values[0]);
      return { values, each, given: [values[0], each, Float64Array.from(values.flat())][form] };
    };
    const [angle, from] = [amount(() => random.between(-40, 40)), amount(() => random.between(-40, 40))];
    const axis = amount(() => [0, 0, random.pick([-1, 1])]);
    const step = random.pick([rotate, orbit]);
    animator.play(sprites, step(angle.given, { from: from.given, axis: axis.given }));
    for (const share of [0.5, 1]) {
      frames(count, 500 / count + (share - 0.5) * 1e-9);
      sprites.forEach(({ rotation }, index) => {
        const turned = from.values[index] + (angle.values[index] - from.values[index]) * share;
        expect(rotation).toBeCloseTo(turned * axis.values[index][2], 6);
      });
    }
    expect(angle.each).toHaveBeenCalledTimes(angle.given === angle.each ? 3 : 0);
  }
});

describe('a destroyed object', () => {
  const loop = { repeat: Infinity };
  test.each([
    ['translate', translate([0, 5, 0], loop)],
    ['valuesTo', valuesTo({ x: 5, scale: { y: 2 }, anchor: { x: 1 } }, loop)],
    ['colorTo', colorTo('red', loop)],
    ['fadeTo', fadeTo(0)],
    [
      'several steps',
      parallel([rotate(1), fadeTo(0), colorTo('red'), set({ visible: false }, { delay: 500 })]),
    ],
  ])('stops a play of %s quietly', async (_, motion) => {
    const sprite = new Sprite();
    const onComplete = jest.fn();
    const play = animator.play(sprite, motion, { onUpdate: () => sprite.x, onComplete });
    frames(2);
    sprite.destroy();
    animator.advance(5000);
    expect([play.state, animator.idle, await play.finished]).toEqual(['stopped', true, false]);
    expect(onComplete).not.toHaveBeenCalled();
  });

  test('leaves the others of its play to go on, until they too are gone', () => {
    const [a, b, c] = [new Sprite(), new Sprite(), new Sprite()];
    const move = parallel([translate([10, 0, 0]), fadeTo(0)]);
    const play = animator.play(parallel([on([a, b], move), on(c, move)]));
    animator.advance(100);
    a.destroy();
    c.destroy();
    frames(2, 200);
    expect([play.state, b.x, b.alpha]).toEqual(['playing', 5, 0.5]);
    b.destroy();
    frames(1);
    expect(play.state).toBe('stopped');
  });

  test.each([true, false])('leaves what looked at it as it was (with a parent: %s)', (parented) => {
    const [looker, subject] = [new Sprite(), new Sprite({ y: 5 })];
    if (parented) new Container().addChild(looker, subject);
    animator.play(looker, lookAt(subject, { duration: 0 }), { persist: true });
    frames(2);
    subject.destroy();
    frames(2);
    expect(looker.rotation).toBeCloseTo(Math.PI / 2, 9);
    expect(() => animator.play(subject, rotate(1))).toThrow('rotate: the target has been destroyed');
  });

  test('may be destroyed in a callback, or before a seek', () => {
    const [a, b] = [new Sprite(), new Sprite()];
    const move = parallel([translate([10, 0, 0]), valuesTo({ x: 1 })]);
    const running = animator.play(a, move, { onUpdate: () => a.destroy() });
    const paused = animator.play(b, move, { paused: true, persist: true });
    frames(2);
    b.destroy();
    paused.seek(500);
    expect([running.state, paused.state]).toEqual(['stopped', 'stopped']);
  });
});
