// Finds the PixiJS texture for each frame of a group's sheets: in a Spritesheet, or cut from an atlas image.
import { Rectangle, type Spritesheet, Texture, groupD8 } from 'pixi.js';
import { isObject, show, wrongType } from '../runtime/checks.js';
import { isSpritesheet, withLinkedSheets } from '../sprites/sheet/pixi.js';
import type { Sheet, SheetFrame, SheetImage } from '../sprites/sheet/types.js';

/** The pictures of one atlas image. */
export type Page = Spritesheet | Texture;

export function readPages(given: unknown): Page[] {
  const pages = withLinkedSheets(Array.isArray(given) ? [...given] : [given]);
  for (const page of pages) {
    if (page instanceof Texture) continue;
    if (!isSpritesheet(page)) {
      const remedy =
        isObject(page) && page.isTexture ? '; for three.js, use spriteMesh from tweenwarp/three' : '';
      const { message } = wrongType('spriteView: spritesheet', 'a Spritesheet or a Texture of PixiJS', page);
      throw new TypeError(message + remedy);
    }
    if (!page.textures) throw new TypeError('spriteView: the Spritesheet has been destroyed');
    if (!Object.keys(page.textures as object).length)
      throw new TypeError('spriteView: the Spritesheet has no textures yet; await its parse() first');
  }
  return pages as Page[];
}

/** Where a file lists its frames in an array, PixiJS keys their textures by number. */
function texturesByName({ data, textures }: Spritesheet): Map<string, Texture> {
  const frames = data.frames as Record<string, { filename?: string }>;
  const listed = Array.isArray(frames);
  return new Map(
    Object.entries(textures).map(([key, texture]) => [(listed && frames[key].filename) || key, texture]),
  );
}

function turnOf({ rotated, halfTurn }: SheetFrame): number {
  return groupD8.add(rotated ? groupD8.S : groupD8.E, halfTurn ? groupD8.W : groupD8.E);
}

function cut({ source }: Texture, frame: SheetFrame, { scale }: SheetImage): Texture {
  const { x, y, width, height, rotated, left, top, sourceWidth, sourceHeight } = frame;
  const rectangle = (divisor: number, ...numbers: number[]) =>
    new Rectangle(...numbers.map((each) => each / divisor));
  const stored = rectangle(source.resolution, x, y, rotated ? height : width, rotated ? width : height);
  return new Texture({
    source,
    label: frame.name,
    frame: stored,
    orig: rectangle(scale, 0, 0, sourceWidth, sourceHeight),
    trim: rectangle(scale, left, top, width, height),
    rotate: turnOf(frame),
  });
}

/** A texture lives as long as its source, so all views share those that are cut from an atlas. */
const cuts = /* @__PURE__ */ new WeakMap<Texture, WeakMap<SheetFrame, Texture>>();

function sharedCut(atlas: Texture, frame: SheetFrame, image: SheetImage): Texture {
  const known = cuts.get(atlas) ?? new WeakMap<SheetFrame, Texture>();
  cuts.set(atlas, known);
  let texture = known.get(frame);
  if (!texture || texture.destroyed) known.set(frame, (texture = cut(atlas, frame, image)));
  return texture;
}

/** Aseprite can pad the pictures inside their frames, which PixiJS takes for part of them. */
function isPadded({ frame: own, source: { resolution } }: Texture, { x, y, width }: SheetFrame): boolean {
  const margin = x - own.x * resolution;
  return margin > 0 && y - own.y * resolution === margin && own.width * resolution === width + 2 * margin;
}

/** A texture for each of an image's frames, from the page at its `place` or else from any Spritesheet that has them. */
function texturesOfImage(image: SheetImage, frames: SheetFrame[], pages: Page[], place: number): Texture[] {
  const inPlace = pages[place];
  const spritesheets = pages.filter((page): page is Spritesheet => !(page instanceof Texture));
  // Several may have frames of the same names, so the likeliest is tried first.
  const named = spritesheets.filter(({ data }) => image.name && data.meta.image === image.name);
  const candidates = named.includes(inPlace as Spritesheet) ? [inPlace] : [];
  candidates.push(...named, ...pages.slice(place, place + 1), ...spritesheets);
  let missing: SheetFrame | undefined;
  for (const page of new Set(candidates)) {
    if (page instanceof Texture) return frames.map((frame) => sharedCut(page, frame, image));
    const textures = texturesByName(page);
    const lacking = frames.find(({ name }) => !textures.has(name));
    missing ??= lacking;
    if (lacking) continue;
    return frames.map((frame) => {
      const texture = textures.get(frame.name) as Texture;
      return isPadded(texture, frame) ? sharedCut(texture, frame, image) : texture;
    });
  }
  throw new RangeError(
    `spriteView: there is no texture for the frame ${show((missing ?? frames[0]).name)}; ` +
      'pass a list with a Spritesheet or a Texture for each image of the layers’ sheets',
  );
}

export function frameTextures(sheets: Iterable<Sheet>, pages: Page[]): Map<SheetFrame, Texture> {
  const found = new Map<SheetFrame, Texture>();
  let place = 0;
  for (const sheet of sheets) {
    sheet.images.forEach((image, page) => {
      const frames = sheet.frames.filter((frame) => frame.page === page);
      if (frames.length)
        texturesOfImage(image, frames, pages, place).forEach((texture, at) => found.set(frames[at], texture));
      place++;
    });
  }
  return found;
}
