// A PixiJS `Spritesheet` keeps the file that it was made from, and those of the further pages of a multipack.
import { isObject } from '../../runtime/checks.js';
import type { Fields } from './fields.js';

/** Known by its shape, so that PixiJS need not be installed. */
export function isSpritesheet(value: unknown): value is Fields {
  return isObject(value) && typeof value.parse === 'function' && Array.isArray(value.linkedSheets);
}

/** The sources with each Spritesheet's linked ones after it. They link back to it, and may be listed themselves. */
export function withLinkedSheets(sources: unknown[]): unknown[] {
  const seen = new Set(sources);
  return sources.flatMap((source) => {
    if (!isSpritesheet(source)) return [source];
    const linked = (source.linkedSheets as unknown[]).filter((sheet) => !seen.has(sheet));
    for (const sheet of linked) seen.add(sheet);
    return [source, ...linked];
  });
}

/** Its file, with the size and scale of the loaded image where the file leaves them out. */
export function fileOf({ data, textureSource, resolution }: Fields): Fields {
  if (!isObject(data)) throw new TypeError('it has been destroyed');
  const { pixelWidth: w, pixelHeight: h } = Object(textureSource);
  return { ...data, meta: { size: w && h ? { w, h } : undefined, scale: resolution, ...Object(data.meta) } };
}
