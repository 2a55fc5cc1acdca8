// Results that must not depend on where the frames fall, on a gap between them, or on a later write.
import { Mesh, Object3D } from 'three';
import { Animator, call, colorTo, moveTo, parallel, rotate, rotateTo, sequence } from 'tweenwarp';
import { from, lookAt, orbit, translate, valuesTo, wait } from 'tweenwarp';
import { expectClose } from '../support/poses.js';

/** `script` gets an animator, a mesh, and what updates up to a time at this rate; 0 is one gap. */
function at(fps, script) {
  const [animator, mesh] = [new Animator(), new Mesh()];
  let frame = 0;
  const reach = (time) => {
    for (; fps && (frame * 1000) / fps < time; frame++) animator.update((frame * 1000) / fps);
    animator.update(time);
  };
  reach(0);
  script(animator, mesh, reach);
  animator.stop();
}

describe.each([0, 7, 240])('at %i frames a second', (fps) => {
  test('a rotateTo starts from a fading turn as that was at its start', () =>
    at(fps, (animator, mesh, reach) => {
      const turn = animator.play(mesh, rotate(1), { at: 0 });
      reach(800);
      turn.fadeOut(300);
      animator.play(mesh, rotateTo([0, 0, 0], { delay: 150 }), { at: 800 });
      reach(1450);
      // Half of the turn is left halfway through its fade, and half of that halfway to the goal.
      expect(mesh.rotation.y).toBeCloseTo(0.8 / 4, 9);
    }));

  test('a rotateTo that repeats keeps its first start, even if no frame saw that run', () =>
    at(fps, (animator, mesh, reach) => {
      animator.play(mesh, rotate(1, { duration: 200 }), { at: 0 });
      animator.play(mesh, parallel([rotateTo([0, 0, 0], { delay: 100, duration: 20 })], { repeat: 9 }), {
        at: 0,
      });
      reach(270);
      reach(350);
      expect(mesh.rotation.y).toBeCloseTo(0.5 / 2, 9);
    }));

  test.each([1000, 2500])('a target that is taken back has the %i ms step from beneath', (duration) =>
    at(fps, (animator, mesh, reach) => {
      animator.play(mesh, translate([0, 10, 0], { duration }), { at: 0 });
      const scroll = animator.play(mesh, moveTo([5, 0, 0]), { persist: true, paused: true });
      animator.play(mesh, moveTo([9, 9, 9], { duration: 2000 }), { at: 0 });
      reach(3000);
      scroll.seek(0);
      expectClose(mesh.position, [0, 10, 0], 1e-9);
    }),
  );

  test('an overlay is adopted as of its end', () =>
    at(fps, (animator, mesh, reach) => {
      animator.play(mesh, valuesTo({ renderOrder: 10 }), { at: 0 });
      const overlay = animator.play(mesh, valuesTo({ renderOrder: 50 }, { duration: 300 }), {
        at: 0,
        overlay: true,
      });
      reach(2000);
      expect([mesh.renderOrder, overlay.state]).toEqual([expect.closeTo(57, 9), 'finished']);
    }));

  test('an overlay that ends above a scrub is adopted as that was then', () =>
    at(fps, (animator, mesh, reach) => {
      const goal = (renderOrder, duration) => valuesTo({ renderOrder }, { duration });
      const page = animator.play(mesh, goal(10, 1000), { persist: true, paused: true, overlay: false });
      animator.play(mesh, goal(50, 300), { at: 0, overlay: true });
      page.scrub(1, { duration: 1000 });
      reach(100);
      reach(4000);
      const phase = 2 * Math.PI * 0.3;
      expect(mesh.renderOrder).toBeCloseTo(50 + 10 * (1 + phase) * Math.exp(-phase), 6);
    }));

  test('an overlay that ends while another hides it leaves its own goal', () =>
    at(fps, (animator, mesh, reach) => {
      const goal = (renderOrder, duration) => valuesTo({ renderOrder }, { duration });
      animator.play(mesh, goal(10, 200), { at: 0 });
      animator.play(mesh, goal(20, 600), { at: 0, overlay: true });
      const hover = animator.play(mesh, goal(30, 100), { at: 0, persist: true });
      reach(1000);
      expect(mesh.renderOrder).toBe(30);
      hover.cancel();
      expect(mesh.renderOrder).toBeCloseTo(20, 9);
    }));

  test('a lookAt that has ended keeps its aim when an overlay ends after it', () =>
    at(fps, (animator, mesh, reach) => {
      const subject = new Object3D();
      animator.play(subject, moveTo([3, 0, 4], { duration: 300 }), { at: 0 });
      animator.play(mesh, lookAt(subject, { duration: 300 }), { at: 0 });
      animator.play(mesh, translate([0, 2, 0], { duration: 400 }), { at: 0, overlay: true });
      reach(2000);
      const expected = new Object3D();
      expected.lookAt(3, 0, 4);
      expectClose([...mesh.position, ...mesh.quaternion], [0, 2, 0, ...expected.quaternion], 1e-9);
    }));
});

test('an overlay that is stopped beside an entrance of one axis keeps its other axes', () =>
  at(0, (animator, mesh) => {
    animator.play(mesh, from(moveTo({ y: 5 }), { delay: 9000 }), { persist: true });
    const sway = animator.play(mesh, translate({ x: 2 }, { repeat: Infinity }));
    animator.advance(500);
    sway.stop();
    animator.play(mesh, translate({ z: 1 }));
    animator.advance(1000);
    expectClose(mesh.position, [1, 5, 1], 1e-9);
  }));

test.each([
  ['a roll', [rotate(1, { axis: [0, 0, 1] }), translate([1, 0, 0])]],
  ['an orbit', [orbit(1, { pivot: [1, 0, 0] })]],
  ['another lookAt and an orbit', [lookAt([-5, 1, 2]), orbit(1, { pivot: [1, 0, 0] })]],
])('taking over %s above a lookAt causes no jump', (_, steps) =>
  at(0, (animator, mesh) => {
    animator.play(mesh, lookAt([3, 2, 4], { duration: 100 }), { persist: true });
    animator.play(mesh, parallel(steps));
    animator.advance(500);
    const shown = mesh.quaternion.clone();
    animator.play(mesh, rotate(1), { overwrite: 'auto' });
    animator.advance(0);
    expectClose(mesh.quaternion.angleTo(shown), 0, 1e-7);
  }),
);

test.each([
  ['an overlay that hides all', colorTo('yellow', { duration: 200 }), { persist: true }],
  ['an entrance that waits', from(colorTo('yellow'), { delay: 9000 }), {}],
])('a blink that is stopped above %s stays as it was shown', (_, motion, options) =>
  at(0, (animator, mesh) => {
    animator.play(mesh, motion, options);
    const blink = animator.play(mesh, colorTo('red', { repeat: Infinity, yoyo: true }));
    animator.advance(700);
    const shown = mesh.material.color.clone();
    blink.stop();
    animator.play(mesh, colorTo('blue', { delay: 5000 }));
    animator.advance(10);
    expectClose(mesh.material.color, shown, 1e-9);
  }),
);

test.each([2, 40])(
  '%i calls at one instant come backwards in reverse, and on the way back of a yoyo',
  (count) =>
    at(0, (animator, mesh) => {
      const log = [];
      const order = Array.from({ length: count }, (_, index) => index);
      const steps = [wait(100), ...order.map((index) => call(() => log.push(index))), wait(100)];
      const play = animator.play(mesh, sequence(steps), { persist: true });
      animator.advance(500);
      play.reverse();
      animator.advance(500);
      animator.play(mesh, sequence(steps, { repeat: 1, yoyo: true }));
      animator.advance(200);
      animator.advance(200);
      const thereAndBack = [...order, ...[...order].reverse()];
      expect(log).toEqual([...thereAndBack, ...thereAndBack]);
    }),
);
