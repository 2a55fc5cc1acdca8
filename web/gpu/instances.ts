// The instances of an InstancedMesh, whose methods go on giving today's answers.
import type { InstancedMesh, WebGLRenderer } from 'three';
import { isObject, wrongType } from '../runtime/checks.js';
import { handleOf } from '../three/handle.js';
import { instancedMeshTarget } from '../three/instanced-mesh.js';
import { MovingBounds } from '../three/moving-bounds.js';
import {
  INNER,
  INSTANCES,
  type InstanceMatrices,
  type InstancesTarget,
  offloadedTargets,
} from '../timeline/extend.js';
import { ColorBlocks, MatrixBlocks } from './core-blocks.js';
import { MeshBuffer } from './mesh-buffer.js';
import { Mirror } from './mirror.js';
import { ANOTHER_RENDERER } from './reasons.js';
import { type Backing, GpuHandle, type GpuTarget, isWebGL2 } from './target.js';
import { classesOf } from './three-classes.js';

type Method = (this: unknown, ...all: unknown[]) => unknown;

/** Has `before` run ahead of one of the mesh's methods. Returns a function that undoes that. */
function precede(mesh: InstancedMesh, name: keyof InstancedMesh, before: (first: never) => void): () => void {
  const methods = mesh as unknown as Partial<Record<string, Method>>;
  const own = Object.getOwnPropertyDescriptor(mesh, name);
  const preceded: Method = function (...all) {
    before(all[0] as never);
    return ((own?.value ?? Object.getPrototypeOf(mesh)[name]) as Method).apply(this, all);
  };
  Object.defineProperty(mesh, name, { value: preceded, configurable: true, writable: true });
  return () => {
    if (methods[name] !== preceded) return;
    if (own) Object.defineProperty(mesh, name, own);
    else Reflect.deleteProperty(mesh, name);
  };
}

class MeshBacking implements Backing {
  readonly target: InstancesTarget;
  readonly mirrors: [matrices: Mirror, colors: Mirror];
  private readonly buffers: [matrices: MeshBuffer, colors: MeshBuffer];
  private readonly undo: (() => void)[];

  constructor(
    private readonly mesh: InstancedMesh,
    context: WebGL2RenderingContext | string,
  ) {
    const classes = classesOf(mesh);
    this.target = handleOf(mesh, () => instancedMeshTarget(mesh, classes))[INNER]();
    const owner = this.target[INSTANCES].matrices as InstanceMatrices;
    const field = this.target[INSTANCES].colors();
    const matrixBuffer = new MeshBuffer(mesh, 'instanceMatrix', 16, context);
    const colorBuffer = new MeshBuffer(mesh, 'instanceColor', 3, context);
    // While the GPU moves its instances, the mesh's sphere is infinite, so that it is never culled.
    matrixBuffer.moved = () => {
      mesh.boundingBox = null;
      (mesh.boundingSphere ??= new classes.Sphere()).radius = Infinity;
    };
    // three.js computes a sphere that is null when it next needs one.
    matrixBuffer.returned = () => mesh.boundingSphere?.radius === Infinity && (mesh.boundingSphere = null);
    const bounds = new MovingBounds(new classes.Box3(), new classes.Sphere());
    const bounded = (box: Float64Array, count: number) =>
      count >= mesh.count && bounds.update(mesh, box, true);
    const matrices = new Mirror(new MatrixBlocks(owner, bounded), matrixBuffer);
    const colors = new Mirror(new ColorBlocks(field), colorBuffer);
    owner.offload = matrixBuffer.mirror = matrices;
    field.offload = colorBuffer.mirror = colors;
    this.buffers = [matrixBuffer, colorBuffer];
    offloadedTargets.set(this.target, (this.mirrors = [matrices, colors]));

    const before = (names: (keyof InstancedMesh)[], action: (first: never) => void) =>
      names.map((name) => precede(mesh, name, action));
    this.undo = [
      ...before(['getMatrixAt'], (index: number) => matrices.syncInstance(index)),
      ...before(['setMatrixAt'], (index: number) => matrices.beforeEdit(index)),
      ...before(['getColorAt'], (index: number) => colors.syncInstance(index)),
      ...before(['setColorAt'], (index: number) => colors.beforeEdit(index)),
      ...before(['raycast', 'computeBoundingBox', 'computeBoundingSphere'], () => matrices.sync()),
      ...before(['clone', 'toJSON'], this.beforeCopy),
      // A renderer listens for the mesh's disposal just before it first uploads the arrays.
      ...before(['addEventListener'], () => (matrixBuffer.found || colorBuffer.found) && this.beforeCopy()),
      ...before(['onBeforeRender'], this.beforeRender),
    ];
    mesh.addEventListener('dispose', this.onDispose);
  }

  get count(): number {
    return this.target.count;
  }

  detach(): void {
    const parts = this.target[INSTANCES];
    (parts.matrices as InstanceMatrices).offload = parts.colors().offload = undefined;
    offloadedTargets.delete(this.target);
    handles.delete(this.mesh);
    for (const undo of this.undo) undo();
    for (const buffer of this.buffers) buffer.unhook();
    this.mesh.removeEventListener('dispose', this.onDispose);
  }

  /** A copy must have neither arrays that are behind, nor the infinite sphere. */
  private readonly beforeCopy = () => {
    for (const mirror of this.mirrors) mirror.sync();
    this.buffers[0].returned?.();
  };

  /** Another renderer has buffers of its own, which only the arrays can fill. */
  private readonly beforeRender = (renderer?: Partial<WebGLRenderer>) => {
    const { gl } = this.buffers[0];
    if (!gl || (renderer?.getContext?.() ?? gl) === gl) return;
    for (const buffer of this.buffers) buffer.giveUp(ANOTHER_RENDERER);
    for (const mirror of this.mirrors) mirror.withdraw();
  };

  /** three.js deletes the buffers, and makes new ones if the mesh is rendered again. */
  private readonly onDispose = () => {
    for (const buffer of this.buffers) {
      buffer.forget();
      buffer.paused = 'The mesh has been disposed of.';
    }
    for (const mirror of this.mirrors) mirror.withdraw();
  };
}

/** The renderer's WebGL2 context, or why it has none. */
function contextOf(renderer: unknown): WebGL2RenderingContext | string {
  if (isObject(renderer) && renderer.isWebGPURenderer) return 'The renderer is a WebGPURenderer.';
  if (!isObject(renderer) || !renderer.isWebGLRenderer)
    throw wrongType('gpuInstances: renderer', 'the WebGLRenderer that draws the mesh', renderer);
  const gl = (renderer as unknown as WebGLRenderer).getContext();
  return isWebGL2(gl) ? gl : 'The renderer has no WebGL2 context.';
}

const handles = /* @__PURE__ */ new WeakMap<InstancedMesh, [renderer: object, GpuTarget]>();

/**
 * The same target as `instances(mesh)`, computed on the GPU where it can be. `renderer` is the one that draws the mesh:
 * a call with another disposes of the first target. With a `WebGPURenderer`, the core does the work.
 */
export function gpuInstances(
  mesh: InstancedMesh,
  renderer: WebGLRenderer | { readonly isWebGPURenderer: boolean },
): GpuTarget {
  const given: unknown = mesh;
  if (!isObject(given) || !given.isInstancedMesh)
    throw wrongType('gpuInstances: mesh', 'an InstancedMesh', given);
  if (!('updateRanges' in mesh.instanceMatrix || 'data' in mesh.instanceMatrix))
    throw new Error('gpuInstances needs three.js 0.159 or later: upgrade three');
  const context = contextOf(renderer);
  const [drawer, known] = handles.get(mesh) ?? [];
  if (known && drawer === renderer) return known;
  known?.dispose();
  const handle = new GpuHandle(new MeshBacking(mesh, context));
  handles.set(mesh, [renderer, handle]);
  return handle;
}
