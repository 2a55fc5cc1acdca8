// What the three.js and JSON entries give and take, kept in the common state libraries.
import { AnimationClip, Object3D, VectorKeyframeTrack } from 'three';
import { Animator, curves, explain, fadeTo, keyframes, moveTo, on, valuesTo } from 'tweenwarp';
import { motionToJSON, parseMotion } from 'tweenwarp/json';
import { attribute, fromClip, instances, points, toClip } from 'tweenwarp/three';
import { stores } from '../support/stores.js';
import { batchOf, cloudOf } from './clouds.js';

describe.each(Object.entries(stores))('kept in %s', (_, keep) => {
  test.each([
    ['points', () => points(cloudOf(3)), moveTo({ x: 8 }), ({ position }) => position[0], 5],
    ['a batch', () => instances(batchOf(3)), fadeTo(0), ({ opacity }) => opacity, 0.5],
    [
      'an attribute',
      () => attribute(cloudOf(3).geometry.attributes.position),
      valuesTo({ x: 8 }),
      ({ x }) => x,
      5,
    ],
  ])('%s is one target with its raw self', (_, make, goal, read, halfway) => {
    const [target, animator] = [make(), new Animator()];
    const playback = animator.play(keep(target), keep(goal));
    animator.advance(500);
    expect(read(explain(keep(animator), keep(target), 2).shown)).toBeCloseTo(halfway, 5);
    const chase = keep(animator.chase(target, goal));
    expect([playback.state, animator.chase(keep(target), keep(goal)).state]).toEqual(['stopped', 'playing']);
    animator.stop(keep(target));
    expect([chase.state, animator.idle]).toEqual(['stopped', true]);
  });

  test('a motion is written, and a file and its names are read, as the raw ones are', () => {
    const cloud = points(cloudOf(3));
    const ease = curves.mirror(curves.quad.in);
    const motion = on(cloud, keyframes(moveTo, keep([new Float32Array(9), [1, 2, 3]]), keep({ ease })));
    const file = motionToJSON(motion, { targets: { cloud } });
    const names = () => keep({ targets: { cloud } });
    const parsed = parseMotion(keep(JSON.parse(JSON.stringify(file))), names());
    expect(motionToJSON(keep(parsed), names())).toEqual(file);
  });

  test('a clip becomes a motion, and that a clip', () => {
    const track = new VectorKeyframeTrack('.position', [0, 2], [0, 0, 0, 0, 4, 0]);
    const root = new Object3D();
    const motion = fromClip(root, keep(new AnimationClip('rise', 2, [track])));
    expect([...toClip(root, keep(motion), keep({ name: 'again' })).tracks[0].values]).toEqual([
      0, 0, 0, 0, 4, 0,
    ]);
  });
});
