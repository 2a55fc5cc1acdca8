// An error from inside the library is stood in for by a built-in that throws, at each of its calls in turn.
import { Mesh, Object3D } from 'three';
import { Animator, call, colorTo, moveTo, parallel, sequence, translate } from 'tweenwarp';
import { identities } from '../support/poses.js';

function busyScene(animator) {
  const [mesh, matrices] = [new Mesh(), identities(70)];
  const both = sequence([parallel([moveTo([1, 2, 3]), colorTo('red')]), call(() => {})]);
  return [
    () => animator.play(mesh, both, { onComplete: () => animator.play(mesh, translate([1, 0, 0])) }),
    () => animator.play(matrices, translate([1, 0, 0]), { stagger: 1, persist: true }).seek(10),
    () => animator.advance(500),
    () => animator.play(matrices, moveTo([0, 0, 0]), { only: 3, overwrite: true }),
    () => animator.advance(1000),
    () => animator.stop(mesh),
  ];
}

/** Runs the scene with the `nth` call of a method throwing. False if there were not that many. */
function runWithFault(animator, prototype, key, nth) {
  const actions = busyScene(animator);
  const original = prototype[key];
  let calls = 0;
  prototype[key] = function (...args) {
    if (++calls === nth) throw new Error('injected');
    return original.apply(this, args);
  };
  for (const action of actions) {
    try {
      action();
    } catch (error) {
      if (error.message !== 'injected') calls = NaN;
    }
  }
  prototype[key] = original;
  expect(calls).not.toBeNaN();
  return calls >= nth;
}

test.each([
  ['Set.add', Set.prototype, 'add'],
  ['Set.delete', Set.prototype, 'delete'],
  ['WeakMap.get', WeakMap.prototype, 'get'],
  ['TypedArray.set', Object.getPrototypeOf(Float64Array.prototype), 'set'],
])('an error in %s, anywhere, leaves the animator usable', (_, prototype, key) => {
  let nth = 1;
  for (let thrown = true; thrown; nth++) {
    const [animator, witness, late] = [new Animator(), new Object3D(), new Object3D()];
    animator.play(witness, translate([1e4, 0, 0], { duration: 1e4 }));
    animator.advance(0);
    thrown = runWithFault(animator, prototype, key, nth);
    try {
      animator.advance(0);
    } catch (error) {
      // One that was kept from a call that never throws comes out of the next update.
      expect(error.message).toBe('injected');
    }
    const before = witness.position.x;
    animator.play(late, moveTo([5, 0, 0]));
    animator.advance(1000);
    expect([nth, witness.position.x - before, late.position.x]).toEqual([nth, expect.closeTo(1000), 5]);
    animator.cancel();
  }
  expect(nth).toBeGreaterThan(5);
});
