// A Float32Array of matrices, with a buffer of its own.
import { arrayOwners, matrixOutputOf } from '../pose/matrix-output.js';
import { isFloat32Array, outOfRange, wrongType } from '../runtime/checks.js';
import { type InstanceMatrices, offloadedTargets } from '../timeline/extend.js';
import { MatrixBlocks } from './core-blocks.js';
import { type Destination, uploadFloats } from './destination.js';
import { withBuffer } from './gl-state.js';
import { lossesOf } from './losses.js';
import { Mirror } from './mirror.js';
import { type Backing, GpuHandle, type GpuTarget, isWebGL2 } from './target.js';

/** An array of matrices as a target, and the buffer to draw them from. */
export interface GpuMatrices extends GpuTarget {
  /** It holds the matrices as of the last update, in either mode. After a lost context is restored, it is a new one. */
  readonly buffer: WebGLBuffer;
}

class MatrixBuffer implements Destination, Backing {
  readonly width = 16;
  readonly capacity: number;
  readonly count: number;
  readonly mirrors: [Mirror];
  private own: WebGLBuffer;
  /** The context's losses when the buffer was made, or -1 if it was lost then. */
  private losses = 0;
  private detached = false;

  constructor(
    readonly gl: WebGL2RenderingContext,
    readonly target: Float32Array,
  ) {
    this.capacity = this.count = target.length / this.width;
    this.own = this.newBuffer();
    const owner: InstanceMatrices = {
      array: target,
      // A negative radius asks for no bounds.
      radius: -1,
      written: (first, end) => this.upload(first, end),
      moved() {},
    };
    arrayOwners.set(target, owner);
    matrixOutputOf(target)?.own(owner);
    this.mirrors = [(owner.offload = new Mirror(new MatrixBlocks(owner), this))];
    offloadedTargets.set(target, this.mirrors);
  }

  private get lost(): boolean {
    return lossesOf(this.gl) !== this.losses;
  }

  obstacle(): undefined {}

  buffer(): WebGLBuffer {
    if (this.lost && !this.detached && !this.gl.isContextLost()) {
      this.mirrors[0].sync();
      this.own = this.newBuffer();
    }
    return this.own;
  }

  upload(first: number, end: number): void {
    if (!this.detached)
      uploadFloats(this.gl, this.buffer(), this.target, this.width * first, this.width * end);
  }

  detach(): void {
    const { gl, target } = this;
    const owner = arrayOwners.get(target) as InstanceMatrices;
    owner.offload = undefined;
    arrayOwners.delete(target);
    offloadedTargets.delete(target);
    handles.delete(target);
    if (!this.lost) gl.deleteBuffer(this.own);
    this.detached = true;
  }

  private newBuffer(): WebGLBuffer {
    const { gl } = this;
    const buffer = gl.createBuffer();
    withBuffer(gl, buffer, (target) => gl.bufferData(target, this.target, gl.DYNAMIC_COPY));
    this.losses = gl.isContextLost() ? -1 : lossesOf(gl);
    return buffer;
  }
}

class MatricesHandle extends GpuHandle<MatrixBuffer> implements GpuMatrices {
  get buffer(): WebGLBuffer {
    return this.state().backing.buffer();
  }
}

const handles = /* @__PURE__ */ new WeakMap<Float32Array, [WebGL2RenderingContext, GpuMatrices]>();

/**
 * The same target as `matrices`, computed on the GPU where it can be, for your own WebGL2 code. Draw from its `buffer`,
 * which has 16 floats for each instance. An array is on one context at a time: a call with another disposes of the first.
 */
export function gpuMatrices(gl: WebGL2RenderingContext, matrices: Float32Array): GpuMatrices {
  if (!isWebGL2(gl)) throw wrongType('gpuMatrices: gl', "a WebGL2 context, from getContext('webgl2')", gl);
  if (!isFloat32Array(matrices)) throw wrongType('gpuMatrices: matrices', 'a Float32Array', matrices);
  if (matrices.length % 16)
    throw outOfRange('gpuMatrices: the length of matrices', 'a multiple of 16', matrices.length);
  const [context, known] = handles.get(matrices) ?? [];
  if (known && context === gl) return known;
  known?.dispose();
  const handle = new MatricesHandle(new MatrixBuffer(gl, matrices));
  handles.set(matrices, [gl, handle]);
  return handle;
}
