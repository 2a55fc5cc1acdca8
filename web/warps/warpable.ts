import { finite, positive } from '../runtime/checks.js';

/** Lengths stay within these, so that their squares and ratios fit a float. */
export const LONGEST = 1e9;
const SHORTEST = 1e-9;

export function length(value: unknown, name: string): number {
  return finite(value, name, -LONGEST, LONGEST);
}

/** A length that is divided by. */
export function size(value: unknown, name: string): number {
  return finite(positive(value, name), name, SHORTEST, LONGEST);
}

/** What warps need to know of a target. */
export interface Vertices {
  /** As `VertexStore::Layout` in cpp/warp/vertex_store.hpp, up to `facing`. */
  readonly extent: readonly [
    left: number,
    bottom: number,
    depth: number,
    width: number,
    height: number,
    columns: number,
    rows: number,
    facing: number,
  ];
  readonly tiled?: boolean;
  /** The user's arrays, and their contents at rest. */
  readonly positions: Float32Array;
  readonly normals?: Float32Array;
  readonly indices: ArrayLike<number>;
  readonly restPositions: Float32Array;
  readonly restNormals?: Float32Array;
}

/** What warps play on: a `Grid`, or `warpable(geometry)` from 'tweenwarp/three'. */
export abstract class Warpable {
  /** Rises each time the vertices are written. Upload them when it has changed. */
  version = 0;
  /** @internal */
  vertices!: Vertices;
  /** @internal Its positions are not those of its rest. While nothing plays, they alone hold that state. */
  displaced = false;
  /** @internal */
  output?: { reset(): void };
  /** @internal Told of each batch of a frame's positions, while its `floats` from `at` on are in scratch memory. */
  onBatch?: (at: number, floats: number) => void;
  /** @internal Told of each write. */
  onWrite?: () => void;
  /** @internal Brings `vertices` up to date before a play, or throws. */
  refresh?: () => void;

  /** Returns to rest: takes back the warps that have ended, and cancels those that are playing. */
  reset(): void {
    this.output?.reset();
    this.showRest();
  }

  /** @internal Returns whether that took a write. */
  showRest(): boolean {
    const { displaced, vertices } = this;
    if (displaced) {
      vertices.positions.set(vertices.restPositions);
      vertices.normals?.set(vertices.restNormals as Float32Array);
      this.wrote(false);
    }
    return displaced;
  }

  /** @internal */
  wrote(displaced: boolean): void {
    this.displaced = displaced;
    this.version++;
    this.onWrite?.();
  }
}
