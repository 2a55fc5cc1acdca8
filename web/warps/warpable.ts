import { INNER, type Output } from '../timeline/extend.js';
import type { Facing } from './generated.js';

/** The rest shape's box, in the axes of its own plane: x to the right, y up, z toward the viewer. */
export interface Extent {
  readonly left: number;
  readonly bottom: number;
  readonly depth: number;
  readonly width: number;
  readonly height: number;
  /** The numbers of cells; 1 for what is not a grid. */
  readonly columns: number;
  readonly rows: number;
  /** The target's axis that stands out of that plane. */
  readonly facing: Facing;
}

/** One of the user's arrays, and its contents at rest. */
export interface VertexArray {
  readonly array: Float32Array;
  readonly rest: Float32Array;
}

/** What warps need to know of a target. */
export interface Vertices {
  readonly extent: Extent;
  readonly tiled: boolean;
  /** Three for each triangle. Only normals and tangents need them. */
  readonly indices: ArrayLike<number>;
  readonly positions: VertexArray;
  readonly normals?: VertexArray;
  /** x, y, z and the handedness. */
  readonly tangents?: VertexArray;
}

/** The least and the greatest x, y and z of the positions. */
export interface Bounds {
  readonly least: Float32Array;
  readonly most: Float32Array;
}

/** For a host whose own coordinates are not those of the extent, as when its y points down. */
export interface HostSpace {
  /** A centre's distances from the extent's bottom-left corner. */
  x(x: number): number;
  y(y: number): number;
  /** Turns positions into the host's axes, or back. */
  exchange(positions: Float32Array): void;
}

/** What else holds a target's vertices, such as a three.js geometry. */
export interface VertexHost {
  readonly space?: HostSpace;
  /** Called before each write. It may replace the target's `vertices`. False if it has been destroyed. */
  prepare?(): boolean;
  /** Called before a play, if the target is at rest and nothing plays on it. It may replace its `vertices`, or throw. */
  refresh(): void;
  /** Called after each write. `bounds` is only lent, and is missing after a return to rest. */
  written(bounds?: Bounds): void;
}

/** The state behind a `Warpable`. */
export class WarpTarget {
  version = 0;
  /** Its positions are not those of its rest. While nothing plays, they alone hold that state. */
  displaced = false;
  /** What applies the plays on it, while there are any. */
  output?: Output & { reset(): void };
  host?: VertexHost;

  constructor(public vertices: Vertices) {}

  refresh(): void {
    if (!this.output && !this.displaced) this.host?.refresh();
  }

  /** Returns whether that took a write. */
  showRest(): boolean {
    if (!this.displaced) return false;
    const { positions, normals, tangents } = this.vertices;
    positions.array.set(positions.rest);
    normals?.array.set(normals.rest);
    tangents?.array.set(tangents.rest);
    this.wrote(false);
    return true;
  }

  wrote(displaced: boolean, bounds?: Bounds): void {
    this.displaced = displaced;
    this.version++;
    this.host?.written(bounds);
  }
}

/** What warps play on: a `Grid`, or a `warpable` from 'tweenwarp/three' or 'tweenwarp/pixi'. */
export class Warpable {
  /** @internal State libraries wrap objects in proxies, but leave functions, and so what they return, alone. */
  declare readonly state: () => WarpTarget;

  /** @internal */
  constructor(target: WarpTarget) {
    Object.defineProperty(this, 'state', { value: () => target });
    Object.defineProperty(this, INNER, { value: () => this });
  }

  /** Rises each time the vertices are written. Upload them when it has changed. */
  get version(): number {
    return this.state().version;
  }

  /** Sets the count, from which it goes on rising. */
  set version(version: number) {
    this.state().version = version;
  }

  /** Returns to rest: takes back the warps that have ended, and cancels those that are playing. */
  reset(): void {
    const target = this.state();
    target.output?.reset();
    target.showRest();
  }
}
