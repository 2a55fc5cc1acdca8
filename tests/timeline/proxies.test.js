import { BoxGeometry, InstancedMesh, Object3D } from 'three';
import { Animator, colorTo, curves, diagnostics, label, moveTo, on, parallel, sequence } from 'tweenwarp';
import { stagger, translate } from 'tweenwarp';
import { instances } from 'tweenwarp/three';
import { stores } from '../support/stores.js';

describe.each(Object.entries(stores))('kept in %s', (_, keep) => {
  test('an animator is one with its raw self', () => {
    const [animator, object] = [new Animator(), new Object3D()];
    const kept = keep(animator);
    kept.play(object, translate([0, 1, 0], { repeat: Infinity }));
    animator.play(object, moveTo([1, 0, 0]));
    kept.speed = 2;
    kept.advance(750);
    expect([object.position.toArray(), animator.time]).toEqual([[1, 0.5, 0], 1500]);
    kept.stop(object);
    expect(animator.idle).toBe(true);
  });

  test('a playback can be steered and stopped, and its animator plays on', async () => {
    const { usedBytes } = diagnostics();
    const [animator, object] = [new Animator(), new Object3D()];
    const playback = keep(
      animator.play(object, sequence([moveTo([10, 0, 0]), label('end')]), { persist: true }),
    );
    animator.advance(200);
    playback.pause().seek('end').reverse();
    playback.weight = 0.5;
    animator.advance(400);
    expect([object.position.x, playback.time, playback.state]).toEqual([3, 600, 'playing']);
    const { finished } = playback;
    playback.stop();
    animator.play(object, moveTo([-1, 0, 0]));
    animator.advance(1100);
    expect([await finished, object.position.x, diagnostics().usedBytes]).toEqual([false, -1, usedBytes]);
  });

  test('a motion, its options and its stagger play as the raw ones do', () => {
    const objects = [new Object3D(), new Object3D()];
    const step = keep(moveTo(keep([8, 0, 0]), keep({ ease: curves.quad.in })));
    const animator = new Animator();
    animator.play(objects, keep(parallel([step])), keep({ stagger: keep(stagger({ total: 250 })) }));
    animator.advance(750);
    expect([objects.map(({ position }) => position.x), step.duration]).toEqual([[4.5, 2], 1000]);
  });

  test('instances(mesh) is one target with its raw self', () => {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 3);
    const [kept, animator] = [keep(instances(mesh)), new Animator()];
    const first = animator.play(kept, parallel([translate([4, 0, 0]), colorTo([0, 0, 1])]));
    animator.advance(500);
    animator.stop(instances(mesh));
    animator.play(on(kept, translate([0, 1, 0])));
    animator.advance(1000);
    expect([first.state, kept.count, ...mesh.instanceMatrix.array.slice(44, 46)]).toEqual([
      'stopped',
      3,
      2,
      1,
    ]);
    expect(mesh.instanceMatrix.version).toBeGreaterThan(0);
  });
});
