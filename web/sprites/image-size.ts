// The sizes of sheets' images. A file may leave them out, and a state library may have frozen the sheet since.
import type { SheetImage } from './sheet/types.js';

interface Size {
  readonly width: number;
  readonly height: number;
}

/** For the images that could not be written to. */
const sizes = /* @__PURE__ */ new WeakMap<SheetImage, Size>();

export function sizeOf(image: SheetImage): Size | undefined {
  return image.width && image.height ? (image as Size) : sizes.get(image);
}

/** Supplies what the sheet's file left out. */
export function supplySize(image: SheetImage, { width, height }: Size): void {
  const size = { width: image.width || width, height: image.height || height };
  Reflect.set(image, 'width', size.width);
  Reflect.set(image, 'height', size.height);
  if (!sizeOf(image)) sizes.set(image, size);
}
