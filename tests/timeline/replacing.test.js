import { Mesh, Object3D } from 'three';
import { Animator, colorTo, moveTo, on, parallel, rotate, sequence, translate, wait } from 'tweenwarp';

const go = moveTo([100, 0, 0], { duration: 300 });

describe('a play that replaces a running one', () => {
  test.each([
    ['overwrite', (animator, dot) => animator.play(dot, go, { overwrite: true })],
    ['stop', (animator, dot) => (animator.stop(dot), animator.play(dot, go))],
    ['two calls', (animator, dot) => [1, 2].forEach(() => animator.play(dot, go, { overwrite: true }))],
  ])('loses no frame, by %s', (_, replace) => {
    const [animator, dot] = [new Animator(), new Object3D()];
    for (let frame = 0; frame <= 50; frame++) {
      replace(animator, dot);
      animator.update(1000 + 20 * frame);
    }
    expect(dot.position.x).toBeCloseTo(100 * (1 - (1 - 20 / 300) ** 50), 9);
  });

  test.each([
    ['the next update is over 250 ms away', 251, {}, true],
    ['the other play was paused', 20, { paused: true }, true],
    ['the other play is on another object', 20, {}, false],
  ])('counts from the next update if %s', (_, gap, options, sameObject) => {
    const [animator, dot] = [new Animator(), new Object3D()];
    const old = animator.play(sameObject ? dot : new Object3D(), go, options);
    animator.update(0);
    old.stop();
    const playback = animator.play(dot, go);
    animator.update(gap);
    expect(playback.time).toBe(0);
  });

  test('counts from the next update if one has come since the stop', () => {
    const [animator, dot] = [new Animator(), new Object3D()];
    animator.play(dot, go);
    animator.update(0);
    animator.stop();
    animator.update(10);
    const playback = animator.play(dot, go);
    animator.update(20);
    expect(playback.time).toBe(0);
  });
});

describe('overlay', () => {
  test.each([
    [undefined, 'ff0000'],
    [false, '0000ff'],
  ])('%s leaves a later colour as %s', (overlay, hex) => {
    const [animator, mesh] = [new Animator(), new Mesh()];
    animator.play(mesh, colorTo('red'), { persist: true, overlay });
    animator.advance(2000);
    animator.play(mesh, colorTo('blue'));
    animator.advance(2000);
    expect(mesh.material.color.getHexString()).toBe(hex);
  });

  test('true carries a finite step on top of a later goal, and leaves it there', () => {
    const [animator, object] = [new Animator(), new Object3D()];
    animator.play(object, translate([0, 4, 0]), { overlay: true });
    animator.play(object, moveTo([5, 0, 0], { duration: 100 }));
    animator.advance(500);
    expect(object.position.toArray()).toEqual([5, 2, 0]);
    animator.advance(1000);
    expect([object.position.toArray(), animator.idle]).toEqual([[5, 4, 0], true]);
  });

  test('false puts an endless step beneath a later goal, also for a motion played before', () => {
    const bob = translate([0, 4, 0], { repeat: Infinity, yoyo: true });
    const heights = [undefined, false].map((overlay) => {
      const [animator, object] = [new Animator(), new Object3D()];
      animator.play(object, bob, { overlay });
      animator.play(object, moveTo([5, 0, 0], { duration: 100 }));
      animator.advance(500);
      return object.position.y;
    });
    expect(heights).toEqual([2, 0]);
  });

  test('true is refused with a pose goal', () => {
    const attempt = () => new Animator().play(new Object3D(), parallel([rotate(1), go]), { overlay: true });
    expect(attempt).toThrow(/overlay cannot be true with a pose goal/);
  });
});

test('plays lists what has not ended for good, in the order played', () => {
  const [animator, a, b] = [new Animator(), new Object3D(), new Object3D()];
  const names = (target) => animator.plays(target).map(({ name }) => name);
  const timer = animator.play(a, wait(5000), { name: 'timer' });
  animator.play(a, go, { name: 'short' });
  animator.play(sequence([on(b, go), on(a, go)]), { name: 'kept', persist: true });
  expect([names(), names(a), names(b)]).toEqual([
    ['timer', 'short', 'kept'],
    ['timer', 'short', 'kept'],
    ['kept'],
  ]);
  animator.advance(1000);
  expect([names(), animator.plays()[0] === timer]).toEqual([['timer', 'kept'], true]);
  expect(() => animator.play(a, go, { name: 7 })).toThrow(/name must be a string/);
});

test('onWarning is told once of each cause, with the play’s name', () => {
  const warnings = [];
  const animator = new Animator({ onWarning: (message) => warnings.push(message) });
  animator.play(new Object3D(), translate([1, 0, 0], { duration: 1 }), { paused: true });
  expect(warnings).toEqual([]);
  for (let again = 0; again < 2; again++) {
    const motion = sequence([translate([1, 0, 0])], { defaults: { duration: 0.5 } });
    const playback = animator.play(new Object3D(), motion, { name: 'intro' });
    playback.stop();
    playback.seek(0);
  }
  expect(warnings).toEqual([
    expect.stringMatching(/"intro" has a duration below 5; times are in milliseconds/),
    expect.stringMatching(/seek did nothing, since the play "intro" has been stopped/),
  ]);
});
