// The browser's half of gpu-pixels.test.js.
import * as THREE from 'three';
import { Animator, colorTo, moveTo, orbit, parallel, rotate, scale } from 'tweenwarp';
import { gpuInstances } from 'tweenwarp/gpu';
import { instances } from 'tweenwarp/three';
import { newRenderer } from './twins.js';

const SIZE = 200;
const COUNT = 150;

function newScene() {
  const scene = Object.assign(new THREE.Scene(), { background: new THREE.Color('#223') });
  const mesh = new THREE.InstancedMesh(
    new THREE.BoxGeometry(0.6, 0.6, 0.6),
    new THREE.MeshStandardMaterial(),
    COUNT,
  );
  // They start out of view, where bounds that were never updated would leave them culled.
  for (let index = 0; index < COUNT; index++)
    mesh.setMatrixAt(index, new THREE.Matrix4().makeTranslation(0, 0, 60));
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(24, 24).rotateX(-Math.PI / 2),
    new THREE.MeshStandardMaterial(),
  );
  const sun = new THREE.DirectionalLight('white', 2);
  const lamp = new THREE.PointLight('orange', 40);
  sun.position.set(3, 9, 2);
  lamp.position.set(-2, 6, 0);
  Object.assign(sun.shadow.camera, { left: -9, right: 9, top: 9, bottom: -9 });
  for (const light of [sun, lamp]) light.shadow.mapSize.set(256, 256);
  mesh.castShadow = sun.castShadow = lamp.castShadow = floor.receiveShadow = true;
  scene.add(mesh, floor, sun, lamp, new THREE.AmbientLight('white', 0.4));
  return { scene, mesh };
}

const motion = parallel([
  moveTo((index) => [1 + index / 25, 1 + (index % 4) / 1.5, 0], { duration: 300 }),
  orbit((index) => index * 2.4, { duration: 1000, ease: 'quad.out' }),
  rotate(3, { axis: [1, 1, 0], duration: 900, repeat: 3 }),
  scale(1.4, { duration: 400, repeat: 7, yoyo: true }),
  colorTo((index) => `hsl(${index * 7}, 90%, 50%)`, { duration: 1200 }),
]);

/** The pixels of each stage, and the target's mode there. */
function photograph(renderer, makeTarget) {
  const { scene, mesh } = newScene();
  const camera = new THREE.PerspectiveCamera(60, 1, 0.1, 40);
  camera.position.set(0, 9, 12);
  camera.lookAt(0, 0, 0);
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }).getContext(
    '2d',
  );
  const animator = new Animator();
  const stages = {};
  let target;
  const shoot = (name, milliseconds) => {
    animator.advance(milliseconds);
    renderer.render(scene, camera);
    canvas.drawImage(renderer.domElement, 0, 0);
    stages[name] = { mode: target?.mode, image: canvas.getImageData(0, 0, SIZE, SIZE) };
  };
  shoot('empty', 0);
  target = makeTarget(mesh, renderer);
  animator.play(target, motion, { stagger: 2 });
  shoot('shadows', 800);
  mesh.castShadow = false;
  shoot('noShadows', 0);
  mesh.castShadow = true;
  scene.overrideMaterial = new THREE.MeshNormalMaterial();
  shoot('override', 150);
  scene.overrideMaterial = null;
  animator.play(target, parallel([scale(4), colorTo('white')], { duration: 100 }), { only: 140 });
  shoot('hover', 150);
  shoot('ended', 5000);
  return stages;
}

/** The share of pixels that differ visibly. */
function difference({ image: a }, { image: b }) {
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4)
    if ([0, 1, 2].some((part) => Math.abs(a.data[at + part] - b.data[at + part]) > 8)) count++;
  return count / SIZE ** 2;
}

export function compare() {
  const renderer = newRenderer();
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = true;
  const [core, gpu] = [instances, gpuInstances].map((makeTarget) => photograph(renderer, makeTarget));
  const names = Object.keys(core);
  const sheet = Object.assign(document.createElement('canvas'), {
    width: SIZE * names.length,
    height: 2 * SIZE,
  });
  [core, gpu].forEach((stages, row) =>
    names.forEach((name, column) =>
      sheet.getContext('2d').putImageData(stages[name].image, column * SIZE, row * SIZE),
    ),
  );
  const findings = (name) => ({
    mode: gpu[name].mode,
    fromCore: difference(gpu[name], core[name]),
    fromEmpty: difference(gpu[name], gpu.empty),
  });
  return {
    revision: THREE.REVISION,
    stages: Object.fromEntries(names.map((name) => [name, findings(name)])),
    inShadow: difference(gpu.shadows, gpu.noShadows),
    picture: sheet.toDataURL(),
  };
}
