// PixiJS draws without a depth buffer, so the triangles of a plane that folds over itself must be listed back to front.
import type { Bounds } from '../warps/warpable.js';

/** Depths are told apart to one part in so many. */
const DEPTH_STEPS = 2 ** 20;

/** Whether some triangles show their front and others their back. */
function isFolded(indices: Uint32Array, shown: Float32Array): boolean {
  let front = false;
  let back = false;
  for (let at = 0; at < indices.length && !(front && back); at += 3) {
    const a = 2 * indices[at];
    const b = 2 * indices[at + 1];
    const c = 2 * indices[at + 2];
    const area =
      (shown[b] - shown[a]) * (shown[c + 1] - shown[a + 1]) -
      (shown[c] - shown[a]) * (shown[b + 1] - shown[a + 1]);
    front ||= area > 0;
    back ||= area < 0;
  }
  return front && back;
}

export class TriangleOrder {
  /** The plane's own order, while `indices` has another. */
  private own?: Uint32Array;
  /** Each holds a triangle's depth and its number, so that a plain sort of numbers orders them. */
  private keys?: Float64Array;

  constructor(readonly indices: Uint32Array) {}

  /** For the x, y and z in `positions`, which are `shown` at x and y. Returns whether it has written the indices. */
  arrange(positions: Float32Array, shown: Float32Array, { least, most }: Bounds): boolean {
    const { indices } = this;
    const thickness = most[2] - least[2];
    if (!thickness || !isFolded(indices, shown)) return this.restore();
    const own = (this.own ??= indices.slice());
    const keys = (this.keys ??= new Float64Array(Math.floor(indices.length / 3)));
    const count = keys.length;
    for (let triangle = 0, at = 0; triangle < count; triangle++, at += 3) {
      const z =
        (positions[3 * own[at] + 2] + positions[3 * own[at + 1] + 2] + positions[3 * own[at + 2] + 2]) / 3;
      keys[triangle] = Math.round(((z - least[2]) / thickness) * DEPTH_STEPS) * count + triangle;
    }
    keys.sort();
    for (let place = 0; place < count; place++) {
      const from = 3 * (keys[place] % count);
      for (let corner = 0; corner < 3; corner++) indices[3 * place + corner] = own[from + corner];
    }
    return true;
  }

  /** Returns whether that took a write. */
  restore(): boolean {
    if (!this.own) return false;
    this.indices.set(this.own);
    this.own = undefined;
    return true;
  }
}
