// A target's vertices in the core, and the copying between them and the user's arrays, a batch at a time.
import type { Handle, Handles } from '../runtime/handles.js';
import { type Heap, allocated, heap, offsetBy, withDoubles } from '../runtime/memory.js';
import { warpCore } from './core.js';
import { BoundsField, Copy, LayoutField, VertexBatch } from './generated.js';
import type { Bounds, Vertices } from './warpable.js';

const BATCH_VERTICES = 4 * VertexBatch.Quads;
/** Where a batch's tangents lie in scratch memory: clear of its normals, from which they are made. */
const TANGENTS_BYTE = 16 * BATCH_VERTICES;

function layoutOf({ extent, indices, positions, normals, tangents }: Vertices): Float64Array {
  const layout = new Float64Array(LayoutField.Sizeof);
  layout[LayoutField.ExtentLeft] = extent.left;
  layout[LayoutField.ExtentBottom] = extent.bottom;
  layout[LayoutField.ExtentDepth] = extent.depth;
  layout[LayoutField.ExtentWidth] = extent.width;
  layout[LayoutField.ExtentHeight] = extent.height;
  layout[LayoutField.ExtentColumns] = extent.columns;
  layout[LayoutField.ExtentRows] = extent.rows;
  layout[LayoutField.Facing] = extent.facing;
  layout[LayoutField.VertexCount] = positions.rest.length / 3;
  layout[LayoutField.IndexCount] = indices.length;
  layout[LayoutField.HasNormals] = normals || tangents ? 1 : 0;
  layout[LayoutField.HasTangents] = tangents ? 1 : 0;
  return layout;
}

/** Copies batches out of scratch memory. It keeps its views until memory grows, so that a frame allocates nothing. */
class BatchCopier {
  private viewed?: Heap;
  private wholeBatch!: Float32Array;
  private lastBatch!: Float32Array;

  constructor(
    private readonly count: number,
    private readonly floatsEach: number,
    private readonly scratchByte = 0,
  ) {}

  copyTo(array: Float32Array, firstVertex: number): void {
    const { count, floatsEach } = this;
    if (this.viewed !== heap()) {
      this.viewed = heap();
      const { f32, scratch } = this.viewed;
      const start = (scratch + this.scratchByte) >> 2;
      this.wholeBatch = f32.subarray(start, start + floatsEach * BATCH_VERTICES);
      this.lastBatch = f32.subarray(start, start + floatsEach * (count % BATCH_VERTICES));
    }
    array.set(
      count - firstVertex < BATCH_VERTICES ? this.lastBatch : this.wholeBatch,
      floatsEach * firstVertex,
    );
  }
}

export class VertexStore {
  readonly handle: Handle<'VertexStore'>;
  private readonly count: number;
  private readonly triples: BatchCopier;
  private readonly tangents: BatchCopier;
  private readonly bounds = { least: new Float32Array(3), most: new Float32Array(3) };

  /** Reads the vertices at rest. */
  constructor(
    readonly vertices: Vertices,
    handles: Handles,
  ) {
    const { indices, positions, normals, tangents } = vertices;
    this.count = positions.rest.length / 3;
    this.triples = new BatchCopier(this.count, 3);
    this.tangents = new BatchCopier(this.count, 4, TANGENTS_BYTE);
    this.handle = handles.own(withDoubles(layoutOf(vertices), warpCore().newVertexStore));
    this.read(Copy.Rest, positions.rest);
    if (normals || tangents) {
      const address = warpCore().triangleIndices(this.handle);
      heap().i32.set(indices, address >> 2);
    }
    if (tangents) {
      const address = warpCore().restTangents(this.handle);
      heap().f32.set(tangents.rest, address >> 2);
      warpCore().prepareTangents(this.handle);
    }
  }

  /** Throws if there is no memory for it. */
  reserve(copy: Copy): void {
    allocated(warpCore().reserveCopy(this.handle, copy));
  }

  /** Moves `copy` by `share` of the way to `positions`. */
  read(copy: Copy, positions: Float32Array, share = 1): void {
    for (let first = 0; first < this.count; first += BATCH_VERTICES) {
      const { f32, scratch } = heap();
      f32.set(positions.subarray(3 * first, 3 * (first + BATCH_VERTICES)), scratch >> 2);
      warpCore().readVertices(this.handle, copy, first / 4, scratch, share);
    }
  }

  /** Applies the warps from `begin` to before `end` to `source`, into `kept` and the user's positions. */
  apply(begin: number, end: number, source: Copy, kept: Copy, measures = false): void {
    const { scratch } = heap();
    for (let first = 0; first < this.count; first += BATCH_VERTICES) {
      warpCore().warpVertices(this.handle, begin, end, source, kept, first / 4, scratch);
      this.triples.copyTo(this.vertices.positions.array, first);
      if (measures) warpCore().measureVertices(this.handle, first / 4, scratch);
    }
  }

  /** Of the positions that `apply` last measured. It is the same object each time. */
  readBounds(): Bounds {
    const at = warpCore().vertexBounds(this.handle) >> 2;
    const { f32 } = heap();
    for (let axis = 0; axis < 3; axis++) {
      this.bounds.least[axis] = f32[at + BoundsField.Least + axis];
      this.bounds.most[axis] = f32[at + BoundsField.Most + axis];
    }
    return this.bounds;
  }

  /** Writes whichever the target has, for the positions that `apply` last wrote. */
  writeNormalsAndTangents(): void {
    const { normals, tangents } = this.vertices;
    if (!normals && !tangents) return;
    const { scratch } = heap();
    for (let first = 0; first < this.count; first += BATCH_VERTICES) {
      warpCore().writeNormals(this.handle, first / 4, scratch);
      if (normals) this.triples.copyTo(normals.array, first);
      if (!tangents) continue;
      warpCore().writeTangents(this.handle, first / 4, scratch, offsetBy(scratch, TANGENTS_BYTE));
      this.tangents.copyTo(tangents.array, first);
    }
  }
}
