import { BoxGeometry, InstancedMesh, Object3D, WebGLRenderer } from 'three';
import { Animator, scale } from 'tweenwarp';
import { gpuInstances, gpuMatrices } from 'tweenwarp/gpu';
import { instances } from 'tweenwarp/three';

const animator = new Animator();
animator.play(new Object3D(), scale(2));
animator.play(instances(new InstancedMesh(new BoxGeometry(), undefined, 10)), scale(2));

const renderer = new WebGLRenderer();
const swarm = gpuInstances(new InstancedMesh(new BoxGeometry(), undefined, 10), renderer);
animator.play(swarm, scale(2));
export const mode: 'gpu' | 'cpu' = swarm.mode;
export const buffer: WebGLBuffer = gpuMatrices(
  renderer.getContext() as WebGL2RenderingContext,
  new Float32Array(16),
).buffer;

// @ts-expect-error: not an InstancedMesh
instances(new Object3D());
