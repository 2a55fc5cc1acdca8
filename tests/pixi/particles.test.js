// A Particle is a 2D object: it must go the way of a Sprite.
import {
  colorTo,
  explain,
  fadeTo,
  follow,
  from,
  keyframes,
  lookAt,
  moveTo,
  orbit,
  parallel,
} from 'tweenwarp';
import {
  rotate,
  rotateTo,
  scale,
  scaleTo,
  sequence,
  set,
  shake,
  stagger,
  translate,
  valuesTo,
} from 'tweenwarp';
import { instances, points } from 'tweenwarp/three';
import { animator, frames, pixi, warnings } from '../hosts/support.js';
import { expectClose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const { Particle, ParticleContainer, Sprite, Texture } = pixi;

const particleOf = (settings) => new Particle({ texture: Texture.EMPTY, ...settings });
const stateOf = ({ x, y, rotation, alpha, tint, scale, scaleX = scale.x, scaleY = scale.y }) => [
  x,
  y,
  rotation,
  scaleX,
  scaleY,
  alpha,
  tint,
];

// prettier-ignore
const MOTIONS = {
  translate: translate((index) => [index, 5, 0]),
  moveTo: moveTo({ y: 40 }),
  rotate: rotate(20),
  rotateTo: rotateTo(2),
  orbit: orbit(7),
  scale: scale([2, 3, 1]),
  scaleTo: from(scaleTo(0)),
  follow: follow([[0, 0, 0], [10, 5, 0], [20, -5, 0]], { orient: true }),
  lookAt: lookAt(particleOf({ x: 30, y: -70 })),
  shake: shake(3),
  keyframes: keyframes(moveTo, [[0, 0, 0], [5, 9, 0], [1, 1, 0]]),
  colours: parallel([colorTo('teal'), fadeTo(0.25)]),
};

test.each(Object.keys(MOTIONS))('%s', (name) => {
  const random = seeded(name.length);
  const starts = [0, 1, 2].map(() => [0, 1, 2, 3, 4].map(() => random.between(0.5, 9)));
  const particles = starts.map(([x, y, rotation, scaleX, scaleY]) =>
    particleOf({ x, y, rotation, scaleX, scaleY }),
  );
  const sprites = starts.map(
    ([x, y, rotation, a, b]) => new Sprite({ x, y, rotation, scale: { x: a, y: b } }),
  );
  const before = particles.flatMap(stateOf);
  for (const target of [particles, sprites])
    animator.play(target, MOTIONS[name], { stagger: stagger({ each: 50 }) });
  for (let frame = 0; frame < 12; frame++) {
    animator.advance(random.between(60, 160));
    expectClose(particles.flatMap(stateOf), sprites.flatMap(stateOf), 1e-9);
    if (frame === 2) expect(particles.flatMap(stateOf)).not.toEqual(before);
  }
});

test('it chases, takes changes from outside, and is explained', () => {
  const particle = particleOf({ x: 1 });
  animator.chase(particle, moveTo({ y: 50 }));
  const play = animator.play(particle, scale(3));
  frames(5, 100);
  particle.x += 4;
  expect(explain(animator, particle).shown.scale.slice(0, 2)).toEqual([particle.scaleX, particle.scaleY]);
  frames(50, 100);
  expect([play.state, ...stateOf(particle)]).toEqual(['finished', 5, 50, 0, 3, 3, 1, 0xffffff]);
  expect(particle).not.toHaveProperty('position');
});

test.each([
  ['a particle', () => particleOf()],
  ['a sprite', () => new Sprite()],
])('goals for the x and y of %s keep their place among its pose steps', (_, make) => {
  const object = make();
  const motion = sequence([moveTo({ x: 2 }), set({ x: 10, y: 4 }), moveTo({ x: 0 }), valuesTo({ y: 8 })]);
  const play = animator.play(object, motion, { paused: true });
  const at = (time) => (play.seek(time), [object.x, object.y]);
  expect([3000, 500, 1500, 2500].map(at)).toEqual([
    [0, 8],
    [1, 0],
    [5, 4],
    [0, 6],
  ]);
});

test('a ParticleContainer moves as a whole, and messages name its particles', () => {
  const container = new ParticleContainer({ particles: [particleOf()] });
  animator.play(
    container,
    moveTo((index) => [index + 4, 0, 0]),
  );
  frames(1, 1000);
  expect([container.x, container.particleChildren[0].x]).toEqual([4, 0]);
  expect(warnings).toEqual([expect.stringContaining('particleChildren')]);
  for (const adapter of [instances, points])
    expect(() => adapter(container)).toThrow('use its particleChildren');
});
