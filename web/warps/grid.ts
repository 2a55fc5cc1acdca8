import { MAX_INSTANCES, flag, options, whole } from '../runtime/checks.js';
import { type Point, readPoint, size } from './arguments.js';
import { Facing } from './generated.js';
import { type Extent, WarpTarget, Warpable } from './warpable.js';

/** The options of `new Grid`. */
export interface GridOptions {
  /** Its size along x, in any unit. */
  width: number;
  /** Its size along y. */
  height: number;
  /** The number of cells across. */
  columns: number;
  /** The number of cells up. */
  rows: number;
  /** The bottom-left corner; [0, 0] by default. */
  origin?: Point;
  /** Each cell has four corners of its own, as the tile warps need. */
  tiled?: boolean;
  /** Keeps `normals` true, for lighting. */
  normals?: boolean;
}

/** WebGL 2 reads the 16-bit index 65,535 as a break between primitives, so it cannot name a vertex. */
const MOST_16_BIT_VERTICES = 65_535;

function layOut({ left, bottom, width, height, columns, rows }: Extent, tiled: boolean) {
  const count = tiled ? 4 * columns * rows : (columns + 1) * (rows + 1);
  whole(count, 'Grid: the number of vertices', 4, MAX_INSTANCES);
  const positions = new Float32Array(3 * count);
  const uvs = new Float32Array(2 * count);
  const indexCount = 6 * columns * rows;
  const indices = count > MOST_16_BIT_VERTICES ? new Uint32Array(indexCount) : new Uint16Array(indexCount);
  const place = (vertex: number, column: number, row: number) => {
    const u = column / columns;
    const v = row / rows;
    uvs[2 * vertex] = u;
    uvs[2 * vertex + 1] = v;
    positions[3 * vertex] = left + u * width;
    positions[3 * vertex + 1] = bottom + v * height;
  };
  const connect = (triangle: number, a: number, b: number, c: number) => {
    indices[3 * triangle] = a;
    indices[3 * triangle + 1] = b;
    indices[3 * triangle + 2] = c;
  };
  for (let cell = 0; cell < columns * rows; cell++) {
    const row = Math.floor(cell / columns);
    const column = cell % columns;
    const bottomLeft = tiled ? 4 * cell : row * (columns + 1) + column;
    const topLeft = bottomLeft + (tiled ? 2 : columns + 1);
    place(bottomLeft, column, row);
    place(bottomLeft + 1, column + 1, row);
    place(topLeft, column, row + 1);
    place(topLeft + 1, column + 1, row + 1);
    // The diagonal runs as in three.js's PlaneGeometry.
    connect(2 * cell, bottomLeft, bottomLeft + 1, topLeft + 1);
    connect(2 * cell + 1, bottomLeft, topLeft + 1, topLeft);
  }
  return { positions, uvs, indices };
}

function normalsAlongZ(length: number): Float32Array<ArrayBuffer> {
  const normals = new Float32Array(length);
  for (let at = 2; at < length; at += 3) normals[at] = 1;
  return normals;
}

/**
 * A flat mesh to warp, with y up and z toward the viewer. Vertex (i, j) has index j·(columns + 1) + i. If it is
 * tiled, cell (i, j) has the four from 4·(j·columns + i): bottom-left, bottom-right, top-left, top-right.
 */
export class Grid extends Warpable {
  /** Its size along x, at rest. */
  readonly width: number;
  /** Its size along y, at rest. */
  readonly height: number;
  /** The number of cells across. */
  readonly columns: number;
  /** The number of cells up. */
  readonly rows: number;
  /** The bottom-left corner. */
  readonly origin: readonly [x: number, y: number];
  /** Whether each cell has four corners of its own. */
  readonly tiled: boolean;
  /** x, y, z of each vertex. */
  readonly positions: Float32Array<ArrayBuffer>;
  /** u, v of each vertex, from (0, 0) at the bottom left to (1, 1). */
  readonly uvs: Float32Array<ArrayBuffer>;
  /** Unit normals, if the grid was made with `normals: true`. */
  readonly normals: Float32Array<ArrayBuffer> | undefined;
  /** Counter-clockwise triangles; 32-bit above 65,535 vertices. */
  readonly indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

  /** Lays out a flat grid of at most 4,194,304 vertices. */
  constructor(settings: GridOptions) {
    const given = options(settings, 'Grid', [
      'width',
      'height',
      'columns',
      'rows',
      'origin',
      'tiled',
      'normals',
    ]);
    const width = size(given.width, 'Grid: width');
    const height = size(given.height, 'Grid: height');
    const columns = whole(given.columns, 'Grid: columns', 1);
    const rows = whole(given.rows, 'Grid: rows', 1);
    const [left, bottom] = readPoint(given.origin ?? [0, 0], 'Grid: origin');
    const tiled = flag(given.tiled, 'Grid: tiled');
    const extent = { left, bottom, depth: 0, width, height, columns, rows, facing: Facing.Z };
    const { positions, uvs, indices } = layOut(extent, tiled);
    const normals = flag(given.normals, 'Grid: normals') ? normalsAlongZ(positions.length) : undefined;
    super(
      new WarpTarget({
        extent,
        tiled,
        indices,
        positions: { array: positions, rest: positions.slice() },
        normals: normals && { array: normals, rest: normals.slice() },
      }),
    );
    this.width = width;
    this.height = height;
    this.columns = columns;
    this.rows = rows;
    this.origin = [left, bottom];
    this.tiled = tiled;
    this.positions = positions;
    this.uvs = uvs;
    this.normals = normals;
    this.indices = indices;
  }
}
