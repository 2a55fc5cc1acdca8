// The XML atlas of Starling and Sparrow, which TexturePacker, Adobe Animate and ShoeBox also write.
import type { Draft } from './draft.js';
import { type Fields, forEachNamed, number, truth } from './fields.js';
import type { SheetFrame, SpritePoint } from './types.js';
import { type XmlElement, readAttributes, readXml } from './xml-text.js';

export const STARLING_ROOT = 'TextureAtlas';

interface Atlas {
  about: Fields;
  subTextures: unknown[];
}

function readElement(element: XmlElement): unknown {
  if (element.tag === 'SubTexture') return readAttributes(element);
  if (element.tag !== STARLING_ROOT) return;
  const { children } = element;
  const subTextures = children.filter(({ tag }) => tag === 'SubTexture').map(({ value }) => value);
  if (children.length && !subTextures.length) {
    throw new TypeError(
      `this atlas is of an unknown kind, with <${children[0].tag}> for <SubTexture>; export it as Sparrow / Starling`,
    );
  }
  return { about: readAttributes(element), subTextures } satisfies Atlas;
}

/** Some tools write an attribute that they have no value for as empty text. */
const optional = (item: Fields, key: string) => number(item[key] || 0, key);

function readFrame(draft: Draft, item: Fields, name: string): SheetFrame {
  const [x, y] = ['x', 'y'].map((key) => number(item[key], key));
  const [across, down] = ['width', 'height'].map((key) => number(item[key], key, 0));
  const rotated = truth(item.rotated || false, 'rotated');
  // These two are measured in the atlas, so a turned picture has them swapped. The frame's are upright.
  const [width, height] = rotated ? [down, across] : [across, down];
  const sourceWidth = optional(item, 'frameWidth');
  const sourceHeight = optional(item, 'frameHeight');
  // frameX and frameY lead from the trimmed picture to the original's corner. Subtracting avoids a -0.
  const trim = {
    left: 0 - optional(item, 'frameX'),
    top: 0 - optional(item, 'frameY'),
    sourceWidth,
    sourceHeight,
  };
  return draft.addFrame({
    name,
    x,
    y,
    width,
    height,
    rotated,
    ...(sourceWidth > 0 && sourceHeight > 0 && trim),
  });
}

/** A frame's name without the number at its end. */
function animationOf(name: string): string {
  let end = name.length;
  while (end > 0 && /\d/.test(name[end - 1])) end--;
  return name.slice(0, end);
}

function readAtlas(draft: Draft, { about, subTextures }: Atlas): void {
  const size =
    about.width && about.height ? ['width', 'height'].map((key) => number(about[key], key, 0)) : [];
  draft.addImage(about.imagePath, size, about.scale);
  // Adobe Animate gives a pivot, in pixels, only to an animation's first frame. Starling passes it on to the rest.
  const pivots = new Map<string, SpritePoint>();
  forEachNamed(subTextures, 'frame', (item, name) => {
    const frame = readFrame(draft, item, name);
    const animation = animationOf(name);
    const hasPivot = item.pivotX || item.pivotY;
    const pivot = hasPivot
      ? { x: optional(item, 'pivotX'), y: optional(item, 'pivotY') }
      : pivots.get(animation);
    if (!pivot) return;
    if (animation !== name) pivots.set(animation, pivot);
    if (frame.sourceWidth && frame.sourceHeight)
      frame.pivot = { x: pivot.x / frame.sourceWidth, y: pivot.y / frame.sourceHeight };
  });
}

export function readStarling(draft: Draft, source: string): void {
  for (const { tag, value } of readXml(source, { allows: () => true, read: readElement }))
    if (tag === STARLING_ROOT) readAtlas(draft, value as Atlas);
}
