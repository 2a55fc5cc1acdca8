// A target's vertices in the core, and the copying between them and the user's arrays, a batch at a time.
import type { Handle, Handles } from '../runtime/handles.js';
import { allocated, heap, withDoubles } from '../runtime/memory.js';
import { warpCore } from './core.js';
import type { Vertices, Warpable } from './warpable.js';

/** As in cpp/warp/vertex_store.hpp. */
export const enum Copy {
  Rest,
  Held,
  Working,
  None,
}

/** The floats of kBatchQuads, in cpp/warp/warp_kernel.hpp. */
const BATCH = 256 * 12;

export class VertexStore {
  readonly handle: Handle;
  /** Scratch memory as a whole batch and as the last one, kept so that a frame allocates nothing. */
  private readonly views: Float32Array[] = [];

  constructor(
    private readonly vertices: Vertices,
    handles: Handles,
  ) {
    const { extent, restPositions, normals, indices } = vertices;
    const words = [...extent, restPositions.length / 3, normals ? indices.length : -1];
    this.handle = handles.own(withDoubles(words, warpCore().newVertexStore));
    if (normals) heap().i32.set(indices, warpCore().triangleIndices(this.handle) >> 2);
  }

  /** Moves `copy` by `share` of the way to `positions`. */
  read(copy: Copy, positions: Float32Array, share = 1): void {
    for (let at = 0; at < positions.length; at += BATCH) {
      const { f32, scratch } = heap();
      f32.set(positions.subarray(at, at + BATCH), scratch >> 2);
      allocated(warpCore().readVertices(this.handle, copy, at / 12, scratch, share));
    }
  }

  /** Applies the warps from `begin` to before `end` to `source`, into `kept` and the user's positions. */
  apply(begin: number, end: number, source: Copy, kept: Copy, onBatch?: Warpable['onBatch']): void {
    const { positions } = this.vertices;
    for (let at = 0; at < positions.length; at += BATCH) {
      allocated(warpCore().warpVertices(this.handle, begin, end, source, kept, at / 12, heap().scratch));
      const floats = this.copyTo(positions, at);
      onBatch?.(at, floats);
    }
  }

  /** For the positions that `apply` last wrote. */
  writeNormals(normals: Float32Array): void {
    for (let at = 0; at < normals.length; at += BATCH) {
      warpCore().writeNormals(this.handle, at / 12, heap().scratch);
      this.copyTo(normals, at);
    }
  }

  private copyTo(array: Float32Array, at: number): number {
    const floats = Math.min(array.length - at, BATCH);
    const { f32, scratch } = heap();
    const which = floats < BATCH ? 1 : 0;
    // Views are left empty when memory grows.
    if (!this.views[which]?.length) this.views[which] = f32.subarray(scratch >> 2, (scratch >> 2) + floats);
    array.set(this.views[which], at);
    return floats;
  }
}
