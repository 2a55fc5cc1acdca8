// The browser's half of gpu-mesh.test.js.
import * as THREE from 'three';
import * as tw from 'tweenwarp';
import { gpuInstances, gpuMatrices } from 'tweenwarp/gpu';
import { MeshTwins, errorOf, newRenderer, readBack, scatteredMesh } from './twins.js';

const COUNT = 200;

const renderer = newRenderer();
const camera = new THREE.PerspectiveCamera().translateZ(60);
const swirl = tw.parallel([tw.orbit(3), tw.colorTo('gold')]);

/** Twins that are 400 ms into a play. */
function playing(optionsFor = () => ({}), own = renderer) {
  const twins = new MeshTwins(own, COUNT);
  twins.both((animator, target, side) => animator.play(target, swirl, optionsFor(side)));
  twins.update(0);
  twins.update(400);
  return twins;
}

const numbersOf = (mesh) => [...mesh.instanceMatrix.array, ...mesh.instanceColor.array];

export function ending(persist) {
  const twins = playing((side) => ({ persist, onComplete: () => (side.seen = numbersOf(side.mesh)) }));
  twins.update(1100);
  const [core, gpu] = twins.sides;
  return {
    frames: twins.frames,
    inCallback: errorOf(gpu.seen, core.seen),
    afterwards: errorOf(numbersOf(gpu.mesh), numbersOf(core.mesh)),
    bounded: gpu.mesh.boundingSphere?.radius !== Infinity,
  };
}

/** Instance 3 has arrived, while the later ones still move. */
export function editAtRest() {
  const twins = playing(() => ({ stagger: 10 }));
  twins.update(1700);
  twins.both((_, __, { mesh }) => {
    for (const index of [3, 150]) {
      mesh.setMatrixAt(index, new THREE.Matrix4().makeScale(0, 0, 0));
      mesh.setColorAt(index, new THREE.Color('blue'));
    }
    mesh.instanceMatrix.needsUpdate = mesh.instanceColor.needsUpdate = true;
  });
  for (const time of [1800, 1900, 4000]) twins.update(time);
  return { frames: twins.frames };
}

export function copies() {
  const twins = playing();
  const [, mesh] = twins.meshes;
  // With one block up to date, the core does not come to know the bounds of all.
  mesh.getMatrixAt(3, new THREE.Matrix4());
  return { bounded: mesh.clone().boundingSphere?.radius !== Infinity };
}

export function secondRenderer() {
  const twins = playing();
  const [core, mesh] = twins.meshes;
  const second = newRenderer();
  const gl = second.getContext();
  const buffers = [];
  const createBuffer = gl.createBuffer.bind(gl);
  gl.createBuffer = () => buffers[buffers.push(createBuffer()) - 1];
  const holdsMatrices = (buffer) => {
    gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
    return gl.getBufferParameter(gl.COPY_READ_BUFFER, gl.BUFFER_SIZE) === 64 * COUNT;
  };
  const errors = [500, 600, 700].map((time) => {
    twins.update(time);
    second.render(mesh, camera);
    return errorOf(readBack(gl, buffers.find(holdsMatrices), 16 * COUNT), core.instanceMatrix.array);
  });
  return { frames: twins.frames, worst: Math.max(...errors) };
}

/** As an outline does, which has colours of its own. */
export function sharedAttribute() {
  const twins = playing();
  const outline = scatteredMesh(COUNT);
  outline.instanceMatrix = twins.meshes[1].instanceMatrix;
  outline.frustumCulled = false;
  gpuInstances(outline, renderer);
  twins.update(500);
  outline.instanceMatrix.needsUpdate = true;
  renderer.render(outline, camera);
  twins.update(600);
  return { frames: twins.frames };
}

export function disposedMaterial() {
  const twins = playing(undefined, newRenderer());
  twins.meshes[1].material.dispose();
  twins.update(500);
  return { frames: twins.frames, error: twins.renderer.getContext().getError() };
}

/** As a post-processing chain leaves one while its canvas is hidden. */
export function emptyRenderTarget() {
  const twins = playing();
  renderer.setRenderTarget(new THREE.WebGLRenderTarget(0, 0));
  twins.both((animator) => animator.update(500));
  renderer.setRenderTarget(null);
  twins.compare();
  return { frames: twins.frames };
}

export function noInstances() {
  const animator = new tw.Animator();
  const targets = [
    gpuInstances(scatteredMesh(0), renderer),
    gpuMatrices(renderer.getContext(), new Float32Array(0)),
  ];
  const plays = targets.map((target) => animator.play(target, tw.scale(2)));
  animator.advance(500);
  animator.advance(600);
  return plays.map(({ state }) => state);
}
