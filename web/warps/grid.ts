import { MAX_INSTANCES, flag, options, whole } from '../runtime/checks.js';
import { type Point, readPoint } from './point.js';
import { Warpable, size } from './warpable.js';

/** A cell's two triangles, by corner. The diagonal runs as in three.js's PlaneGeometry. */
const CORNERS = [0, 1, 3, 0, 3, 2];

export interface GridOptions {
  width: number;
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

/**
 * A flat mesh to warp, with y up and z toward the viewer. Vertex (i, j) has index j·(columns + 1) + i. If it is
 * tiled, cell (i, j) has the four from 4·(j·columns + i): bottom-left, bottom-right, top-left, top-right.
 */
export class Grid extends Warpable {
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  readonly origin: readonly [x: number, y: number];
  readonly tiled: boolean;
  /** x, y, z of each vertex. */
  readonly positions: Float32Array<ArrayBuffer>;
  /** u, v of each vertex, from (0, 0) at the bottom left to (1, 1). */
  readonly uvs: Float32Array<ArrayBuffer>;
  /** Unit normals, if the grid was made with `normals: true`. */
  readonly normals: Float32Array<ArrayBuffer> | undefined;
  /** Counter-clockwise triangles; 32-bit above 65,535 vertices. */
  readonly indices: Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>;

  constructor(settings: GridOptions) {
    super();
    const given = options(settings, 'Grid', [
      'width',
      'height',
      'columns',
      'rows',
      'origin',
      'tiled',
      'normals',
    ]);
    const width = (this.width = size(given.width, 'Grid: width'));
    const height = (this.height = size(given.height, 'Grid: height'));
    const columns = (this.columns = whole(given.columns, 'Grid: columns', 1));
    const rows = (this.rows = whole(given.rows, 'Grid: rows', 1));
    const [left, bottom] = (this.origin = readPoint(given.origin ?? [0, 0], 'Grid: origin'));
    const tiled = (this.tiled = flag(given.tiled, 'Grid: tiled'));
    const count = tiled ? 4 * columns * rows : (columns + 1) * (rows + 1);
    whole(count, 'Grid: the number of vertices', 4, MAX_INSTANCES);

    const positions = (this.positions = new Float32Array(3 * count));
    const uvs = (this.uvs = new Float32Array(2 * count));
    const normals = (this.normals = flag(given.normals, 'Grid: normals') ? positions.slice() : undefined);
    // WebGL 2 reads the 16-bit index 65,535 as a break between primitives.
    const indices = (this.indices = new (count > 65535 ? Uint32Array : Uint16Array)(6 * columns * rows));
    const above = tiled ? 2 : columns + 1;
    for (let cell = 0; cell < columns * rows; cell++) {
      const row = Math.floor(cell / columns);
      for (let place = 0; place < 6; place++) {
        const right = CORNERS[place] & 1;
        const up = CORNERS[place] >> 1;
        const vertex = (indices[6 * cell + place] = (tiled ? 4 * cell : cell + row) + right + up * above);
        const u = (cell - row * columns + right) / columns;
        const v = (row + up) / rows;
        uvs[2 * vertex] = u;
        uvs[2 * vertex + 1] = v;
        positions[3 * vertex] = left + u * width;
        positions[3 * vertex + 1] = bottom + v * height;
        if (normals) normals[3 * vertex + 2] = 1;
      }
    }
    this.vertices = {
      extent: [left, bottom, 0, width, height, columns, rows, 2],
      tiled,
      positions,
      normals,
      indices,
      restPositions: positions.slice(),
      restNormals: normals?.slice(),
    };
  }
}
