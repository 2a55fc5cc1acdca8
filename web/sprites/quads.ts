// Corners and texture coordinates, ready to draw. The arithmetic is in cpp/sprite/quads.cpp.
import { type Address, heap, offsetBy, withBytes } from '../runtime/memory.js';
import { spriteCore } from './core.js';
import { remembered } from './catalogue.js';
import { type Placed, placementOf } from './follow.js';
import type { GroupLayer } from './layer.js';
import type { GroupFrames } from './group-frames.js';

/** Few enough that a batch's quads are still in the cache when copied out. */
const BATCH_FLOATS = 12_000;
/** For each instance: its row and matrix, and for each layer a picture, uvs and corners. */
const floatsFor = (layers: number) => 17 + 32 * layers;

/** See Picture in cpp/sprite/quads.hpp. */
function picture(frames: GroupFrames, id: number, layer: GroupLayer): number[] {
  const frame = frames.frameAt(id, layer);
  if (!frame) return Array(12).fill(0);
  const { x, y, width, height, rotated, pivot } = frame;
  const image = layer.sheet.images[frame.page];
  const offset = frames.offsetAt(id, layer.offset);
  const left = offset.x + frame.left - pivot.x * frame.sourceWidth;
  const top = offset.y - frame.top + pivot.y * frame.sourceHeight;
  const stored = (a: number, b: number) => [
    (x + (rotated ? height - b : a)) / (image.width as number),
    1 - (y + (rotated ? a : b)) / (image.height as number),
  ];
  const uv = (a: number, b: number) => (frame.halfTurn ? stored(width - a, height - b) : stored(a, b));
  return [
    left,
    top - height,
    left + width,
    top,
    uv(0, height),
    uv(width, height),
    uv(0, 0),
    uv(width, 0),
  ].flat();
}

/** For a group's layers, and the sizes of their images, as they are now. */
export class Quads {
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  /** Instances written at a time. The last batch overlaps the one before, so that all can share their views. */
  private readonly size: number;
  /** A frame id's pictures in drawing order, and the `row` of the table that they last had, in that `batch`. */
  private readonly lookOf: (id: number) => { pictures: Float32Array; batch: number; row: number };
  private batch = 0;
  private readonly matrixViews: Float32Array[] = [];
  private uvView?: Float32Array;
  private positionView!: Float32Array;
  private matrices?: Float32Array;
  private readonly writeAt = (address: Address) => this.writeBatches(address);

  constructor(
    private readonly group: Placed,
    private readonly frames: GroupFrames,
  ) {
    const count = frames.ids.length;
    const layers = frames.layers.length;
    this.positions = new Float32Array(12 * count * layers);
    this.uvs = new Float32Array(8 * count * layers);
    this.size = Math.min(Math.ceil(BATCH_FLOATS / floatsFor(layers)), count);
    this.lookOf = remembered((id) => ({
      pictures: new Float32Array(frames.orderAt(id).flatMap((layer) => picture(frames, id, layer))),
      batch: 0,
      row: 0,
    }));
  }

  /** `matrices`, once given, is the same array every time. */
  write(matrices?: Float32Array): void {
    this.matrices = matrices;
    withBytes(4 * (7 + this.size * floatsFor(this.frames.layers.length)), this.writeAt);
  }

  private writeBatches(address: Address): void {
    const { frames, size, matrices } = this;
    const count = frames.ids.length;
    const layers = frames.layers.length;
    const table = (address >> 2) + 6;
    const rows = table + 12 * size * layers;
    const uvs = rows + 17 * size;
    const positions = uvs + 8 * size * layers;
    const placement = placementOf(this.group);
    const { f32 } = heap();
    f32.set(placement, address >> 2);
    // A view of memory that has grown has an offset of 0.
    if (this.uvView?.byteOffset !== 4 * uvs) {
      this.uvView = f32.subarray(uvs, positions);
      this.positionView = f32.subarray(positions, positions + 12 * size * layers);
    }
    for (let index = 0; index * size < count; index++) {
      const first = Math.min(index * size, count - size);
      const batch = ++this.batch;
      for (let place = 0, row = 0; place < size; place++) {
        const look = this.lookOf(frames.frameIdOf(first + place));
        if (look.batch !== batch) {
          f32.set(look.pictures, table + 12 * row);
          look.batch = batch;
          look.row = row;
          row += layers;
        }
        f32[rows + place] = look.row;
      }
      if (matrices)
        f32.set(
          (this.matrixViews[index] ??= matrices.subarray(16 * first, 16 * (first + size))),
          rows + size,
        );
      spriteCore().spriteQuads(address, offsetBy(address, 4 * (6 + rows - table)), size, layers, !!matrices);
      this.uvs.set(this.uvView, 8 * first * layers);
      this.positions.set(this.positionView, 12 * first * layers);
    }
  }
}
