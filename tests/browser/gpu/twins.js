// In the browser: the same instances twice, once in the core and once on the GPU, to be treated alike and compared.
import * as THREE from 'three';
import { Animator } from 'tweenwarp';
import { gpuInstances, gpuMatrices } from 'tweenwarp/gpu';
import { instances } from 'tweenwarp/three';
import { seeded } from '../../support/random.js';

/** Stands for the user's wish for reduced motion. */
export const preference = { matches: false };
globalThis.matchMedia = () => preference;

export const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Without that extension a shader is ready at once, so the very first frame can be compared. */
export function newContext() {
  const gl = document.createElement('canvas').getContext('webgl2');
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (name === 'KHR_parallel_shader_compile' ? null : getExtension(name));
  return gl;
}

export function newRenderer(context = newContext()) {
  return new THREE.WebGLRenderer({ canvas: context.canvas, context });
}

export function readBack(gl, buffer, length) {
  const floats = new Float32Array(length);
  gl.bindBuffer(gl.COPY_READ_BUFFER, buffer);
  gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, floats);
  return floats;
}

/** The largest difference, as a share of the largest number that is expected. */
export function errorOf(seen, expected) {
  let error = seen.length === expected.length ? 0 : Infinity;
  let size = 1;
  expected.forEach((value, at) => {
    error = Math.max(error, Math.abs(seen[at] - value));
    size = Math.max(size, Math.abs(value));
  });
  // A NaN would not survive the way out of the page.
  return Math.min(error / size, 1e9) || (error === 0 ? 0 : 1e9);
}

export function scatteredMatrices(count, seed = 1) {
  const random = seeded(seed);
  const vector = (low, high) => new THREE.Vector3().fromArray([0, 0, 0].map(() => random.between(low, high)));
  const matrices = new Float32Array(16 * count);
  for (let index = 0; index < count; index++) {
    const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler().setFromVector3(vector(-1, 1)));
    new THREE.Matrix4().compose(vector(-10, 10), turn, vector(0.5, 1.5)).toArray(matrices, 16 * index);
  }
  return matrices;
}

export function scatteredMesh(count, material = new THREE.MeshBasicMaterial()) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), material, count);
  mesh.instanceMatrix.array.set(scatteredMatrices(count));
  for (let index = 0; index < count; index++)
    mesh.setColorAt(index, new THREE.Color().setHSL(index / 50, 0.8, 0.5));
  return mesh;
}

class Twins {
  sides = [];
  /** What each `compare` has found. */
  frames = [];

  /** `action` gets an animator, its target, and an object of that side's in which to keep things. */
  both(action) {
    for (const side of this.sides) action(side.animator, side.target, side);
  }

  update(time) {
    this.both((animator) => animator.update(time));
    return this.compare();
  }

  compare() {
    const { mode, reason } = this.gpu;
    this.frames.push({ mode, reason, error: this.error() });
    return this.frames.at(-1);
  }

  get gpu() {
    return this.sides[1].target;
  }
}

export class MatrixTwins extends Twins {
  constructor(gl, count) {
    super();
    this.gl = gl;
    this.expected = scatteredMatrices(count);
    this.array = this.expected.slice();
    const targets = [this.expected, gpuMatrices(gl, this.array)];
    this.sides = targets.map((target) => ({ animator: new Animator({ reducedMotion: 'user' }), target }));
  }

  error() {
    return errorOf(readBack(this.gl, this.gpu.buffer, this.expected.length), this.expected);
  }
}

/** It renders the GPU's mesh before each comparison, and reads the buffers that three.js has drawn from. */
export class MeshTwins extends Twins {
  buffers = new WeakMap();

  constructor(renderer, count) {
    super();
    this.renderer = renderer;
    this.meshes = [scatteredMesh(count), scatteredMesh(count)];
    for (const key of ['instanceMatrix', 'instanceColor']) this.watch(this.meshes[1][key]);
    const targets = [instances(this.meshes[0]), gpuInstances(this.meshes[1], renderer)];
    this.sides = targets.map((target, side) => ({
      animator: new Animator({ reducedMotion: 'user' }),
      target,
      mesh: this.meshes[side],
    }));
  }

  watch(attribute) {
    const gl = this.renderer.getContext();
    attribute.onUpload(() => this.buffers.set(attribute, gl.getParameter(gl.ARRAY_BUFFER_BINDING)));
  }

  error() {
    const [core, mesh] = this.meshes;
    mesh.frustumCulled = false;
    this.renderer.render(mesh, new THREE.PerspectiveCamera().translateZ(-1e4));
    const errorIn = (key) =>
      errorOf(
        readBack(this.renderer.getContext(), this.buffers.get(mesh[key]), mesh[key].array.length),
        core[key].array,
      );
    return Math.max(errorIn('instanceMatrix'), errorIn('instanceColor'));
  }
}
