// The functions that the manual's guides export, as they are printed, together in one scene.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Animator } from 'tweenwarp';
import { root } from '../scripts/toolchain/shell.js';
import { examplesOf, pages } from './support/markdown.js';

const recipes = {};
mkdirSync(join(root, 'build/recipes'), { recursive: true });
const examples = pages
  .flatMap(examplesOf)
  .filter(({ code, inBrowser }) => !inBrowser && /^export /m.test(code));
for (const [index, { code }] of examples.entries()) {
  const file = join(root, `build/recipes/${index}.js`);
  writeFileSync(file, code);
  Object.assign(recipes, await import(pathToFileURL(file).href));
}

const view = (eye, x) => ({ eye, focus: { x, y: 0, z: 0 } });
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 6));

const loops = {
  update: (animator) => animator.update(animator.time + 20),
  advance: (animator) => animator.advance(20),
};

test.each(Object.keys(loops))('the recipes work together under %s', (loop) => {
  const warnings = [];
  const animator = new Animator({ onWarning: (message) => warnings.push(message) });
  const [part, cursor, camera] = [new THREE.Mesh(), new THREE.Object3D(), new THREE.PerspectiveCamera()];
  const controls = Object.assign(new OrbitControls(camera.translateZ(10)), { minDistance: 4 });
  const mixer = new THREE.AnimationMixer(part);
  const slide = new THREE.VectorKeyframeTrack('.position', [0, 100], [0, 0, 0, 100, 0, 0]);
  mixer.clipAction(new THREE.AnimationClip('slide', 100, [slide])).play();
  function run(ms, eachFrame) {
    for (let frame = 0; frame < ms / 20; frame++) {
      eachFrame?.(frame);
      mixer.update(0.02);
      loops[loop](animator);
      controls.update();
    }
  }
  const shown = () => [...camera.position, controls.target.x];

  const setHovered = recipes.hover(animator, part);
  const pointAt = recipes.follower(animator, cursor);
  const scroll = recipes.scrollTour(animator, controls, [view([0, 2, 10], 1), view([8, 4, 0], 2)]);
  const flyTo = recipes.flights(animator, controls);
  const paint = recipes.swatches(animator, part, 'red');
  const setLifted = recipes.lift(animator, part);

  // All at once, with new events on every frame.
  setLifted(true);
  run(1500, (frame) => {
    setHovered(frame % 7 > 1 || frame > 50);
    pointAt([frame, 1, 0]);
    scroll(Math.min(frame / 40, 0.5));
  });
  expect(cursor.position.x).toBeGreaterThan(65);
  paint('blue');
  run(1500);
  expect([...shown(), ...cursor.position]).toEqual(near([0, 2, 10, 1, 74, 1, 0]));
  expect([...part.position, part.scale.x]).toEqual(near([3, 2, 0, 1.2]));
  expect([part.material.color.getHexString(), part.material.opacity]).toEqual(['0000ff', 1]);

  // The second flight replaces the first, and passes nearer than the controls allow.
  flyTo(view([9, 9, 9], 5));
  run(200);
  flyTo(view([1, 0, -10], 0));
  run(1200);
  expect(shown()).toEqual(near([1, 0, -10, 0]));

  // A drag stops a flight, and the scroll tour outlives them all.
  const flight = flyTo(view([9, 9, 9], 5));
  run(300);
  controls.dispatchEvent({ type: 'start' });
  controls.rotateLeft(0.3);
  run(100);
  scroll(1);
  setHovered(false);
  setLifted(false);
  run(2000);
  expect([flight.state, ...shown()]).toEqual(['stopped', ...near([8, 4, 0, 2])]);
  expect([part.position.y, part.scale.x, animator.idle, warnings]).toEqual([...near([0, 1]), true, []]);
});
