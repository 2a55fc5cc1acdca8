import { AnimationClip, AnimationMixer, Euler, Object3D, Quaternion } from 'three';
import { QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three';
import { Animator, keyframes, moveTo, parallel, rotateTo } from 'tweenwarp';
import { seeded } from '../../support/random.js';
import { faster } from '../floors.js';
import { sample } from '../scenes/field.js';

const KEYS = 200;
const SECONDS = 10;

/** A random walk, with keys at uneven times. They are floats, as a clip keeps them. */
function recording(seed) {
  const random = seeded(seed);
  const walk = (stride) => {
    let place = [0, 0, 0];
    return Array.from(
      { length: KEYS },
      () => (place = place.map((part) => part + random.between(-stride, stride))),
    );
  };
  const jitter = (key) => (key > 0 && key < KEYS - 1 ? random.between(-0.4, 0.4) : 0);
  const turn = (angles) => new Quaternion().setFromEuler(new Euler(...angles)).toArray();
  return {
    times: Float32Array.from({ length: KEYS }, (_, key) => (SECONDS * (key + jitter(key))) / (KEYS - 1)),
    positions: walk(0.5).map((place) => place.map(Math.fround)),
    orientations: walk(0.3).map((angles) => turn(angles).map(Math.fround)),
  };
}

export default {
  title: '1,000 Object3D, each with its own 200 keys of position and of orientation',
  items: 1000,
  tolerance: 1e-5,
  checkTimes: [200, 650, 7321],
  batch: 5,
  scene: (count) =>
    Array.from({ length: count }, (_, index) => ({ object: new Object3D(), ...recording(index) })),
  read: (scene) =>
    sample(scene.length, (index) => [...scene[index].object.position, ...scene[index].object.quaternion]),
  engines: {
    tweenwarp(scene) {
      const animator = new Animator();
      for (const { object, times, positions, orientations } of scene) {
        const options = {
          times: Array.from(times, (time) => time / SECONDS),
          duration: 1000 * SECONDS,
          repeat: Infinity,
        };
        animator.play(
          object,
          parallel([keyframes(moveTo, positions, options), keyframes(rotateTo, orientations, options)]),
        );
      }
      return (time) => animator.update(time);
    },
    // One mixer and one clip serve them all, which spares it the cost of an action for each.
    AnimationMixer(scene) {
      const root = new Object3D();
      const tracks = scene.flatMap(({ object, times, positions, orientations }) => {
        root.add(object);
        return [
          new VectorKeyframeTrack(`${object.uuid}.position`, times, positions.flat()),
          new QuaternionKeyframeTrack(`${object.uuid}.quaternion`, times, orientations.flat()),
        ];
      });
      const mixer = new AnimationMixer(root);
      mixer.clipAction(new AnimationClip('all', SECONDS, tracks)).play();
      let last = 0;
      return (time) => {
        mixer.update((time - last) / 1000);
        last = time;
      };
    },
  },
  floors: [faster('AnimationMixer', 2)],
};
