// Tells three.js which floats of a private data texture to upload.
import type { DataTexture } from 'three';
import { MOST_RANGES, type Range, markChanged, onNeedsUpdate } from './uploads.js';

/**
 * While any ranges are listed, WebGLRenderer uploads only those, even into a new texture, and each must lie within one
 * row. So ranges are listed only between an upload and the next call for the whole, such as `setMatrixAt` makes.
 */
class TextureUploads {
  private wholeWaiting = true;
  /** Reused from upload to upload. */
  private readonly spares: Range[] = [];

  constructor(private readonly texture: DataTexture) {
    const askForWhole = () => this.restart(true);
    onNeedsUpdate(texture, askForWhole);
    texture.addEventListener('dispose', askForWhole);
    const { onUpdate } = texture;
    texture.onUpdate = (uploaded) => {
      this.restart(false);
      onUpdate?.(uploaded);
    };
  }

  flag(start: number, stop: number): void {
    const { texture } = this;
    markChanged(texture);
    const rowLength = 4 * texture.image.width;
    stop = Math.min(stop, rowLength * texture.image.height);
    while (start < stop && !this.wholeWaiting) {
      const rowStart = start - (start % rowLength);
      const end = Math.min(stop, rowStart + rowLength);
      this.list(start, end, rowStart, rowStart + rowLength);
      start = end;
    }
  }

  /** Each row has one range at most. */
  private list(start: number, stop: number, rowStart: number, rowEnd: number): void {
    const ranges = this.texture.updateRanges;
    for (let index = 0; index < ranges.length; index++) {
      const range = ranges[index];
      if (range.start < rowStart || range.start >= rowEnd) continue;
      stop = Math.max(stop, range.start + range.count);
      range.start = Math.min(start, range.start);
      range.count = stop - range.start;
      return;
    }
    if (ranges.length >= MOST_RANGES) return this.restart(true);
    const range = (this.spares[ranges.length] ??= { start, count: 0 });
    range.start = start;
    range.count = stop - start;
    ranges.push(range);
  }

  private restart(whole: boolean): void {
    this.wholeWaiting = whole;
    this.texture.clearUpdateRanges();
  }
}

const uploads = /* @__PURE__ */ new WeakMap<DataTexture, TextureUploads>();

/** Has the renderer upload the floats from `start` up to `stop`, and whatever else was waiting for it. */
export function flagTextureUpload(texture: DataTexture, start: number, stop: number): void {
  // In the oldest versions that have a BatchedMesh, a texture has no ranges.
  if (!texture.updateRanges) return markChanged(texture);
  let known = uploads.get(texture);
  if (!known) uploads.set(texture, (known = new TextureUploads(texture)));
  known.flag(start, stop);
}
