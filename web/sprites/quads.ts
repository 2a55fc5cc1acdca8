// A group's corners and texture coordinates. The arithmetic is in cpp/sprite/quads.cpp.
import type { Address } from '../runtime/brands.js';
import { heap, withBytes } from '../runtime/memory.js';
import { spriteCore } from './core.js';
import { type Placed, placementOf } from './follow.js';
import { BatchField, PictureField } from './generated.js';
import type { GroupFrames } from './group-frames.js';
import { sizeOf } from './image-size.js';
import type { GroupLayer } from './layer.js';

/** Few enough that a batch's quads are still in the cache when copied out. */
const BATCH_WORDS = 12_000;
const MATRIX_FLOATS = 16;
const UV_FLOATS = 8;
const POSITION_FLOATS = 12;

/** Writes a layer's picture into `picture`. A hidden one is left as zeros, and so has no area. */
function writePicture(picture: Float32Array, frames: GroupFrames, id: number, layer: GroupLayer): void {
  const frame = frames.frameAt(id, layer);
  if (!frame) return;
  const { x, y, width, height, rotated, pivot } = frame;
  const offset = frames.offsetAt(id, layer.offset);
  const left = offset.x + frame.left - pivot.x * frame.sourceWidth;
  const top = offset.y - frame.top + pivot.y * frame.sourceHeight;
  picture[PictureField.Left] = left;
  picture[PictureField.Bottom] = top - height;
  picture[PictureField.Right] = left + width;
  picture[PictureField.Top] = top;
  const image = sizeOf(layer.sheet.images[frame.page]);
  if (!image) return;
  const stored = (a: number, b: number) => [
    (x + (rotated ? height - b : a)) / image.width,
    1 - (y + (rotated ? a : b)) / image.height,
  ];
  const uv = (a: number, b: number) => (frame.halfTurn ? stored(width - a, height - b) : stored(a, b));
  picture.set([...uv(0, height), ...uv(width, height), ...uv(0, 0), ...uv(width, 0)], PictureField.Uvs);
}

/** What all layers show in one frame. */
interface Look {
  /** From back to front. */
  readonly pictures: Float32Array;
  /** The last batch that had it, and the number of its first picture there. */
  batch: number;
  firstPicture: number;
}

/** Where the parts of a batch of `size` instances lie, in words from the start of its QuadBatch. */
function layOutBatch(size: number, layerCount: number) {
  const quads = size * layerCount;
  const pictures = BatchField.Sizeof;
  const firstPictures = pictures + PictureField.Sizeof * quads;
  const matrices = firstPictures + size;
  const uvs = matrices + MATRIX_FLOATS * size;
  const positions = uvs + UV_FLOATS * quads;
  const end = positions + POSITION_FLOATS * quads;
  return { pictures, firstPictures, matrices, uvs, positions, end };
}

/** For a group's layers as they are now. */
export class Quads {
  readonly layers: readonly GroupLayer[];
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
  /** Instances written at a time. The last batch overlaps the one before, so that all can share their views. */
  private readonly size: number;
  private readonly layout: ReturnType<typeof layOutBatch>;
  private readonly looks = new Map<number, Look>();

  // The batch under way. It is gathered here first, since reading a sheet may run a user's getter.
  private batch = 0;
  private firstInstance = 0;
  private readonly batchLooks: Look[] = [];
  private lookCount = 0;
  private readonly firstPictures: Int32Array;
  private readonly placement = new Float32Array(6);
  private batchMatrices?: Float32Array;

  // These are kept so that a frame allocates nothing.
  private readonly matrixViews: Float32Array[] = [];
  private outputViews?: { readonly uvs: Float32Array; readonly positions: Float32Array };
  private readonly writeBatchAt = (address: Address) => this.writeBatch(address);

  /** `sized` tells whether the sizes of all images are known, without which the `uvs` are not. */
  constructor(
    private readonly group: Placed,
    private readonly frames: GroupFrames,
    readonly sized: boolean,
  ) {
    const count = frames.ids.length;
    this.layers = frames.layers;
    const layerCount = this.layers.length;
    this.positions = new Float32Array(POSITION_FLOATS * count * layerCount);
    this.uvs = new Float32Array(UV_FLOATS * count * layerCount);
    const wordsEach = layOutBatch(1, layerCount).end - BatchField.Sizeof;
    this.size = Math.min(Math.ceil(BATCH_WORDS / wordsEach), count);
    this.layout = layOutBatch(this.size, layerCount);
    this.firstPictures = new Int32Array(this.size);
  }

  /** `matrices`, once given, is the same array every time. */
  write(matrices?: Float32Array): void {
    const { size } = this;
    const count = this.frames.ids.length;
    this.placement.set(placementOf(this.group));
    for (let index = 0; index * size < count; index++) {
      const first = Math.min(index * size, count - size);
      this.gatherLooks(first);
      if (matrices)
        this.matrixViews[index] ??= matrices.subarray(MATRIX_FLOATS * first, MATRIX_FLOATS * (first + size));
      this.batchMatrices = matrices && this.matrixViews[index];
      // The core overwrites the float after the positions.
      withBytes(4 * (this.layout.end + 1), this.writeBatchAt);
    }
  }

  private gatherLooks(firstInstance: number): void {
    const { frames, firstPictures, size } = this;
    const batch = ++this.batch;
    let lookCount = 0;
    for (let place = 0; place < size; place++) {
      const id = frames.frameIdOf(firstInstance + place);
      const look = this.looks.get(id) ?? this.makeLook(id);
      if (look.batch !== batch) {
        look.batch = batch;
        look.firstPicture = lookCount * this.layers.length;
        this.batchLooks[lookCount++] = look;
      }
      firstPictures[place] = look.firstPicture;
    }
    this.firstInstance = firstInstance;
    this.lookCount = lookCount;
  }

  private makeLook(id: number): Look {
    const pictures = new Float32Array(PictureField.Sizeof * this.layers.length);
    this.frames
      .orderAt(id)
      .forEach((layer, at) =>
        writePicture(pictures.subarray(PictureField.Sizeof * at), this.frames, id, layer),
      );
    const look = { pictures, batch: 0, firstPicture: 0 };
    this.looks.set(id, look);
    return look;
  }

  private writeBatch(address: Address): void {
    const { layout, batchMatrices } = this;
    const core = spriteCore();
    const { f32, i32 } = heap();
    const at = address >> 2;
    f32.set(this.placement, at + BatchField.Placement);
    i32[at + BatchField.Count] = this.size;
    i32[at + BatchField.LayerCount] = this.layers.length;
    i32[at + BatchField.Pictures] = address + 4 * layout.pictures;
    i32[at + BatchField.FirstPictures] = address + 4 * layout.firstPictures;
    i32[at + BatchField.Matrices] = batchMatrices ? address + 4 * layout.matrices : 0;
    i32[at + BatchField.Uvs] = address + 4 * layout.uvs;
    i32[at + BatchField.Positions] = address + 4 * layout.positions;
    for (let index = 0; index < this.lookCount; index++) {
      const { pictures, firstPicture } = this.batchLooks[index];
      f32.set(pictures, at + layout.pictures + PictureField.Sizeof * firstPicture);
    }
    i32.set(this.firstPictures, at + layout.firstPictures);
    if (batchMatrices) f32.set(batchMatrices, at + layout.matrices);
    core.spriteQuads(address);

    // A view of memory that has since grown has an offset of 0.
    if (this.outputViews?.uvs.byteOffset !== address + 4 * layout.uvs) {
      this.outputViews = {
        uvs: f32.subarray(at + layout.uvs, at + layout.positions),
        positions: f32.subarray(at + layout.positions, at + layout.end),
      };
    }
    const firstQuad = this.firstInstance * this.layers.length;
    this.uvs.set(this.outputViews.uvs, UV_FLOATS * firstQuad);
    this.positions.set(this.outputViews.positions, POSITION_FLOATS * firstQuad);
  }
}
