import { Object3D } from 'three';
import * as tweenwarp from 'tweenwarp';
import { FASTEST_PEER, bytesAtMost, fasterThanAll, setsUpFaster } from '../floors.js';
import { dance, danceInAnime, danceInGsap, danceInTweenJs } from '../scenes/dance.js';
import { delayOf, expectedDance, orbitOf } from '../scenes/dance.js';
import { restPosition, sample } from '../scenes/field.js';

function showStates(objects) {
  const rests = objects.map(({ position }) => position.clone());
  return (states) => {
    for (let index = 0; index < states.length; index++) {
      const { size, spin, orbit } = states[index];
      const { position, rotation, scale } = objects[index];
      const { x, y, z } = rests[index];
      const sin = Math.sin(orbit);
      const cos = Math.cos(orbit);
      position.set(cos * x + sin * z, y, cos * z - sin * x);
      rotation.set(spin, orbit, 0, 'YXZ');
      scale.setScalar(size);
    }
  };
}

export default {
  title: '10,000 Object3D, each playing the motion of the instances workload by itself',
  items: 10_000,
  scene: (count) =>
    Array.from({ length: count }, (_, index) => {
      const object = new Object3D();
      object.position.fromArray(restPosition(index));
      return object;
    }),
  read: (objects) =>
    sample(objects.length, (index) => {
      objects[index].updateMatrix();
      return objects[index].matrix.elements;
    }),
  expected: expectedDance,
  engines: {
    tweenwarp(objects) {
      const animator = new tweenwarp.Animator();
      objects.forEach((object, index) =>
        animator.play(object, dance(orbitOf(index)), { at: delayOf(index) }),
      );
      return (time) => animator.update(time);
    },
    'tween.js': (objects) => danceInTweenJs(objects.length, showStates(objects)),
    gsap: (objects) => danceInGsap(objects.length, showStates(objects)),
    'anime.js': danceInAnime,
  },
  floors: [fasterThanAll(4), setsUpFaster(FASTEST_PEER, 1), bytesAtMost(1500)],
};
