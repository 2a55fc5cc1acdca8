// Finds each page's format, and hands it to that format's reader.
import { callable, isList, isObject, options, outOfRange, show } from '../../runtime/checks.js';
import { readAseprite } from './aseprite.js';
import { readCocos } from './cocos.js';
import { Draft } from './draft.js';
import { type Fields, entriesOf, fields, forEachNamed, within } from './fields.js';
import { readJsonText } from './json-text.js';
import { isLibgdxAtlas, readLibgdx } from './libgdx.js';
import { readPackerFrames } from './packer.js';
import { fileOf, isSpritesheet, withLinkedSheets } from './pixi.js';
import { isPlistTag, readPlistText } from './plist-text.js';
import { STARLING_ROOT, readStarling } from './starling.js';
import type { Sheet, SheetOptions } from './types.js';
import { rootTagOf } from './xml-text.js';

const MAX_FILE_LENGTH = 32 * 2 ** 20;
const COCOS = 'Cocos plist';
const ASEPRITE = 'Aseprite JSON';
const PACKER = 'TexturePacker JSON';

const itemsOf = (items: unknown): Fields[] => (isObject(items) ? Object.values(items).map(Object) : []);

/** UTF-16 that was read as UTF-8, as `response.text()` does, has a zero beside each letter. */
const isWide = (text: string) => text.slice(0, 8).includes('\0');

function unknownKind(place: string, source: unknown): TypeError {
  const hint = typeof source === 'string' && isWide(source) ? '; if it is UTF-16, save it as UTF-8' : '';
  return new TypeError(
    `${place}: the source is of an unknown kind: ${show(source)}${hint}. Pass a JSON or XML plist file’s text or ` +
      'the parsed object (TexturePacker, Aseprite, Cocos), a Starling or libGDX atlas’s text, or a PixiJS Spritesheet',
  );
}

/** Whether it is laid out as any of the sheets that JSON or a property list may hold. Its values may yet be wrong. */
function isSheet(root: Fields): boolean {
  if (root.textures) return itemsOf(root.textures).some(({ frames }) => frames);
  if (!root.frames) {
    const animations = itemsOf(root.animations);
    return isObject(root.animations) && (!animations.length || animations.some(({ frames }) => frames));
  }
  const frames = itemsOf(root.frames);
  return (
    !frames.length ||
    frames.some((item) => (item.frame ?? item.textureRect ?? item.width ?? item.sourceSize) != null)
  );
}

function formatOf(root: Fields): string {
  const [{ frame, duration, textureRect, width } = {} as Fields] = itemsOf(root.frames);
  const { frameTags, slices, layers } = Object(root.meta);
  if ((frameTags ?? slices ?? layers ?? duration) != null) return ASEPRITE;
  if (root.meta || isObject(frame)) return PACKER;
  const hasCocosFrames = typeof frame === 'string' || textureRect || width != null;
  return hasCocosFrames || root.metadata || itemsOf(root.animations)[0]?.frames ? COCOS : PACKER;
}

function readJsonSheet(draft: Draft, root: Fields, format: string, settings: SheetOptions): void {
  const first = draft.sheet.frames.length;
  const meta = fields(root.meta ?? {}, 'meta');
  if (root.textures)
    forEachNamed(root.textures, 'texture', (page) => readPackerFrames(draft, page.frames, page));
  else readPackerFrames(draft, root.frames, meta);
  if (format === ASEPRITE || settings.layerOf) readAseprite(draft, root, first, settings);
  for (const [name, frames] of entriesOf(root.animations ?? {}, 'animations'))
    draft.addNamedClip(name, frames);
}

function readPage(draft: Draft, page: unknown, place: string, settings: SheetOptions): void {
  const readAs = <T>(format: string, read: () => T) => within((draft.place = `${place}: ${format}`), read);
  const readParsed = (root: unknown, knownFormat?: string) => {
    const isPlain = isObject(root) && !isList(root) && !root[Symbol.toStringTag];
    if (!isPlain || !isSheet(root)) throw unknownKind(place, root);
    const format = knownFormat ?? formatOf(root);
    readAs(format, () =>
      format === COCOS ? readCocos(draft, root) : readJsonSheet(draft, root, format, settings),
    );
  };

  if (isSpritesheet(page)) return readParsed(readAs('PixiJS Spritesheet', () => fileOf(page)));
  if (typeof page !== 'string') return readParsed(page);
  // Trimming takes off a byte-order mark too. The readers that count lines get the text whole.
  const text = page.trim();
  if (text.length > MAX_FILE_LENGTH) throw outOfRange(`${place}: the length`, 'at most 32 MB', text.length);
  if (isWide(text)) throw unknownKind(place, page);
  if (text.startsWith('{')) return readParsed(readAs('JSON', () => readJsonText(text)));
  if (text.startsWith('<')) {
    const tag = rootTagOf(text);
    if (tag === STARLING_ROOT) return readAs('Starling XML', () => readStarling(draft, page));
    const format = tag && isPlistTag(tag) ? COCOS : `XML of an unknown kind, tried as a ${COCOS}`;
    return readParsed(
      readAs(format, () => readPlistText(page)),
      COCOS,
    );
  }
  if (!isLibgdxAtlas(text)) throw unknownKind(place, page);
  readAs('libGDX atlas', () => readLibgdx(draft, page));
}

/**
 * Reads a sprite sheet's data file: TexturePacker or Aseprite JSON, a Cocos plist, Starling XML, or a libGDX or Spine
 * atlas. Takes its text, the parsed object, a PixiJS `Spritesheet`, or a list of those for a sheet of several pages.
 */
export function parseSheet(
  source: string | object | readonly (string | object)[],
  settings?: SheetOptions,
): Sheet {
  const checked = options(settings, 'parseSheet', ['layerOf']);
  if (checked.layerOf !== undefined) callable(checked.layerOf, 'parseSheet: layerOf');
  const pages = withLinkedSheets(Array.isArray(source) ? [...source] : [source]);
  const draft = new Draft();
  pages.forEach((page, index) => {
    readPage(draft, page, pages.length > 1 ? `parseSheet: page ${index}` : 'parseSheet', checked);
  });
  return draft.finish();
}
