import { withBuffer } from './gl-state.js';

/** An array of instances, and the buffer from which they are drawn. */
export interface Destination {
  /** None if there never is one; `obstacle` then says so. */
  readonly gl: WebGL2RenderingContext | undefined;
  /** The floats of an instance. */
  readonly width: number;
  /** The instances in the array. */
  readonly capacity: number;
  /** Why the GPU cannot write there now. */
  obstacle(): string | undefined;
  /** None if a renderer has yet to make it. */
  buffer(): WebGLBuffer | undefined;
  /** Has the instances from `first` up to `end` copied from the array to the buffer. */
  upload(first: number, end: number): void;
  /** Instances have moved, to where the CPU does not know. */
  moved?(): void;
  /** The core has them all again. */
  returned?(): void;
}

/** Copies the floats from `first` up to `end`, or as many of them as there are. */
export function uploadFloats(
  gl: WebGL2RenderingContext,
  buffer: WebGLBuffer,
  array: Float32Array,
  first: number,
  end: number,
): void {
  const length = Math.min(end, array.length) - first;
  if (length > 0)
    withBuffer(gl, buffer, (target) => gl.bufferSubData(target, 4 * first, array, first, length));
}
