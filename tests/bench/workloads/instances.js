import { bytesAtMost, faster, setsUpFaster } from '../floors.js';
import { commitChanges, getInstances } from '../scenes/anime.js';
import * as dance from '../scenes/dance.js';
import { field, readMatrices } from '../scenes/field.js';

/** Returns `write(index, size, spin, orbit)`, with the product of the matrices worked out by hand. */
function matrixWriter({ count, matrices }) {
  const restX = Float32Array.from({ length: count }, (_, index) => matrices[16 * index + 12]);
  const restZ = Float32Array.from({ length: count }, (_, index) => matrices[16 * index + 14]);
  return (index, size, spin, orbit) => {
    const sinSpin = Math.sin(spin) * size;
    const cosSpin = Math.cos(spin) * size;
    const sinOrbit = Math.sin(orbit);
    const cosOrbit = Math.cos(orbit);
    const at = 16 * index;
    matrices[at] = cosOrbit * size;
    matrices[at + 2] = -sinOrbit * size;
    matrices[at + 4] = sinOrbit * sinSpin;
    matrices[at + 5] = cosSpin;
    matrices[at + 6] = cosOrbit * sinSpin;
    matrices[at + 8] = sinOrbit * cosSpin;
    matrices[at + 9] = -sinSpin;
    matrices[at + 10] = cosOrbit * cosSpin;
    matrices[at + 12] = cosOrbit * restX[index] + sinOrbit * restZ[index];
    matrices[at + 14] = cosOrbit * restZ[index] - sinOrbit * restX[index];
  };
}

function showStates(scene) {
  const write = matrixWriter(scene);
  return (states) => {
    for (let index = 0; index < states.length; index++) {
      const { size, spin, orbit } = states[index];
      write(index, size, spin, orbit);
    }
  };
}

function yoyoPhase(runs) {
  return 1 - Math.abs(runs - 2 * Math.floor(runs / 2) - 1);
}

function loop(scene) {
  const { count } = scene;
  const { SIZE, SPIN } = dance;
  const write = matrixWriter(scene);
  const delays = Float32Array.from({ length: count }, (_, index) => dance.delayOf(index));
  const orbits = Float32Array.from({ length: count }, (_, index) => dance.orbitOf(index));
  return (time) => {
    for (let index = 0; index < count; index++) {
      const elapsed = Math.max(time - delays[index], 0);
      const toGrow = 1 - yoyoPhase(elapsed / 700);
      const spun = yoyoPhase(elapsed / 1300);
      const orbited = 0.5 - 0.5 * Math.cos(Math.PI * yoyoPhase(elapsed / 2000));
      write(index, SIZE - (SIZE - 1) * toGrow * toGrow * toGrow, SPIN * spun * spun, orbits[index] * orbited);
    }
  };
}

function inAnime(start) {
  return ({ mesh }) => {
    const update = start(getInstances(mesh));
    return (time) => {
      update(time);
      commitChanges(mesh);
    };
  };
}

export default {
  title: '100,000 matrices, each with a delay and three endless yoyos',
  items: 100_000,
  scene: field,
  read: readMatrices,
  expected: dance.expectedDance,
  engines: {
    tweenwarp: ({ matrices }) => dance.danceOfInstances(matrices),
    loop,
    'tween.js': (scene) => dance.danceInTweenJs(scene.count, showStates(scene)),
    gsap: (scene) => dance.danceInGsap(scene.count, showStates(scene)),
    'anime.js': inAnime(dance.danceInAnime),
    'anime.js, grouped': inAnime(dance.groupedDanceInAnime),
  },
  floors: [
    faster('tween.js', 55),
    faster('gsap', 55),
    faster('anime.js', 35),
    faster('anime.js, grouped', 10),
    faster('loop', 3.5),
    ...['tween.js', 'gsap', 'anime.js'].map((peer) => setsUpFaster(peer, 10)),
    bytesAtMost(200),
  ],
};
