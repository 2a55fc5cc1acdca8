// The browser's half of ../gpu.js.
import { BufferGeometry, PerspectiveCamera, WebGLRenderer } from 'three';
import { Animator, colorTo, parallel } from 'tweenwarp';
import { gpuInstances } from 'tweenwarp/gpu';
import { instances } from 'tweenwarp/three';
import { spyOn } from '../../browser/gpu/spy.js';
import { dance, delayOf, orbitOf } from './dance.js';
import { field, sample } from './field.js';

const FRAMES = 12;
const WARMING_FRAMES = 2000;
const WARMING_COUNT = 256;
const STEP = 16;
const CHECK_TIME = 10_000;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

function timed(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** Software rendering is too slow to warm the JavaScript up on the large mesh, so a small one does that. */
function warmUp(targetOf, motion, render) {
  const { mesh } = field(WARMING_COUNT);
  const animator = new Animator();
  animator.play(targetOf(mesh), motion, { stagger: delayOf });
  animator.update(0);
  render(mesh);
  for (let frame = 1; frame <= WARMING_FRAMES; frame++) animator.update(STEP * frame);
  animator.stop();
}

export async function measure({ count, onGpu, colors }) {
  const renderer = new WebGLRenderer();
  const gl = renderer.getContext();
  const spy = spyOn(gl);
  const { mesh } = field(count);
  // It has no triangles, so a render only uploads the instances.
  Object.assign(mesh, { geometry: new BufferGeometry(), frustumCulled: false });
  if (colors) mesh.setColorAt(0, mesh.material.color);
  let buffer;
  mesh.instanceMatrix.onUpload(() => (buffer = gl.getParameter(gl.ARRAY_BUFFER_BINDING)));
  const matrixAt = (index) => {
    const matrix = new Float32Array(16);
    gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
    gl.getBufferSubData(gl.COPY_READ_BUFFER, 64 * index, matrix);
    return matrix;
  };
  const camera = new PerspectiveCamera();
  // Reading back waits for the GPU, so that no frame is timed while the last is still being worked on.
  const show = () => (renderer.render(mesh, camera), matrixAt(0));
  const targetOf = (own) => (onGpu ? gpuInstances(own, renderer) : instances(own));
  const target = targetOf(mesh);
  show();

  const animator = new Animator();
  const glow = colorTo('gold', { duration: 900, repeat: Infinity, yoyo: true });
  const motion = colors ? parallel([dance(orbitOf), glow]) : dance(orbitOf);
  const start = performance.now();
  animator.play(target, motion, { stagger: delayOf });
  let time = 0;
  for (animator.update(time); /compiling/.test(target.reason); animator.update(++time)) await nextTask();
  const firstFrame = performance.now() - start;
  warmUp(targetOf, motion, (own) => renderer.render(own, camera));
  show();

  const updates = [];
  let uploaded = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    await nextTask();
    uploaded += spy.during(() => {
      updates.push(timed(() => animator.update(1000 + STEP * frame)));
      show();
    }).uploaded;
  }
  animator.update(CHECK_TIME);
  show();
  const update = updates.sort((a, b) => a - b)[FRAMES / 2];
  return {
    update,
    firstFrame,
    uploaded: uploaded / FRAMES,
    reason: target.reason,
    readings: sample(count, matrixAt),
  };
}
