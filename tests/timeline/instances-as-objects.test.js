// Instances are computed in floats, and read only when a play starts, but must move as lone objects do.
import { BufferAttribute, BufferGeometry, Points } from 'three';
import { Animator, from, keyframes, moveTo, rotate, rotateTo, translate } from 'tweenwarp';
import { points } from 'tweenwarp/three';
import { RIGS, expectClose } from '../support/poses.js';

const rigOf = (make) => () => {
  const { target, matrix } = make();
  return { target, x: () => matrix().elements[12] };
};

function cloud() {
  const position = new BufferAttribute(new Float32Array(3), 3);
  const target = points(new Points(new BufferGeometry().setAttribute('position', position)));
  return { target, x: () => position.getX(0) };
}

describe.each([
  ['an object', rigOf(RIGS.objects)],
  ['instances', rigOf(RIGS.instances)],
  ['points', cloud],
])('on %s', (_, make) => {
  let animator, target, x;
  beforeEach(() => {
    animator = new Animator();
    ({ target, x } = make());
    animator.advance(0);
  });
  afterEach(() => animator.stop());

  test('a target that is taken back, and played on before the next update, keeps no offset', () => {
    const intro = animator.play(target, moveTo({ x: 1 }), { persist: true, at: 0 });
    animator.play(target, moveTo({ x: 5 }), { at: 1000 });
    animator.advance(3000);
    intro.reverse();
    animator.play(target, translate({ y: 1 }));
    animator.advance(500);
    expect(x()).toBeCloseTo(0.5, 5);
  });

  test('nor does one whose weight is changed just before two plays', () => {
    const walk = animator.play(target, translate({ x: 4 }), { at: 0 });
    animator.advance(500);
    walk.weight = 0.5;
    animator.play(target, moveTo({ y: 1 }), { overwrite: 'auto' });
    animator.play(target, moveTo({ z: 1 }));
    animator.advance(500);
    expect(x()).toBeCloseTo(2, 5);
  });

  test('an overlay that ends hidden by an entrance keeps its move', () => {
    animator.play(target, translate({ y: 1 }, { duration: 5000 }), { at: 0 });
    animator.play(target, translate({ x: 3 }, { duration: 500 }), { overlay: true, at: 0 });
    animator.play(target, from(moveTo({ x: 1 }, { delay: 1000 })), { persist: true, at: 0 });
    animator.advance(600);
    animator.advance(900);
    expect(x()).toBeCloseTo(2, 5);
  });

  test.each([0.05, 0.2, 0.4])('a chase %f ms after a key keeps the velocity that follows it', (late) => {
    const there = [0, 10, 0].map((key) => ({ x: key }));
    animator.play(target, keyframes(moveTo, there, { interpolation: 'linear' }), { at: 0 });
    animator.advance(500 + late);
    animator.chase(target, moveTo({ x: 0 }), { stiffness: 100, damping: 20 });
    animator.advance(100);
    // Critically damped, with ω = 10, from 20 units a second.
    const start = 10 - 0.02 * late;
    expect(x()).toBeCloseTo((start + (10 * start - 20) * 0.1) / Math.E, 4);
  });
});

test('a chase of the orientation that slowly turning instances have keeps their spin', () => {
  const [animator, { target, matrix }] = [new Animator(), RIGS.instances()];
  animator.play(target, rotate(0.05, { axis: [0, 0, 1] }), { at: 0 });
  animator.update(500);
  animator.chase(target, rotateTo([0, 0, 0.025]), { stiffness: 100, damping: 20 });
  animator.advance(100);
  expectClose(Math.asin(matrix().elements[1]), 0.025 + (0.05 * 0.1) / Math.E, 1e-5);
  animator.stop();
});

test.each(Object.entries(RIGS))(
  'on %s, a goal that is taken from some stays over a persist play',
  (_, make) => {
    const [animator, { target, position }] = [new Animator(), make(2)];
    animator.play(target, translate({ x: 4 }), { persist: true, overlay: false, at: 0 });
    animator.play(target, moveTo({ x: 10 }), { at: 0 });
    animator.update(500);
    animator.play(target, translate({ x: 0 }), { only: [0], overwrite: 'auto', at: 500 });
    animator.update(750);
    // The first is held half way from 3 to 10, and the second is three quarters of the way.
    expectClose([position(0).x, position(1).x], [6.5, 8.25], 1e-5);
    animator.stop();
  },
);
