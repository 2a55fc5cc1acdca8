// Reads Aseprite's default frame names, `{title} ({layer}) #{tag} {frame}.{extension}`. Each middle part may be
// missing, and the tag may come before the layer.

export interface FrameName {
  title: string;
  layer?: string;
  tag?: string;
  /** Counts from the start of the tag, or else of the timeline. An export of one frame has none. */
  number?: number;
  /** False if the extension or the number's leading zeros show that someone chose the format. */
  isDefault: boolean;
}

/** By name, how many frames each listed tag spans. */
export type TagLengths = Map<string, number>;

/** The patterns below retry from each position, so they are not run on text of any length. */
const LONGEST_NAME = 300;
const WITH_EXTENSION = /^(.*)\.(\w*)$/;
const NUMBER_AT_END = / (\d{1,5})$/;
/** A layer's name may hold brackets of its own. */
const LAYER_AT_END = / \(((?:[^()]|\([^()]*\))*)\)$/;

function splitLayer(text: string): { title: string; layer?: string } {
  const match = LAYER_AT_END.exec(text);
  return match ? { title: text.slice(0, match.index), layer: match[1] } : { title: text };
}

/** Titles and tags may hold a `#` too, so the listed tags decide where the tag starts. */
function splitTag(text: string, tags: TagLengths): { title: string; tag: string } | undefined {
  for (let at = text.indexOf(' #'); at >= 0; at = text.indexOf(' #', at + 1)) {
    const tag = text.slice(at + 2);
    if (tags.has(tag) || !tags.size) return { title: text.slice(0, at), tag };
  }
}

function splitParts(text: string, tags: TagLengths): Pick<FrameName, 'title' | 'layer' | 'tag'> {
  const layerLast = splitLayer(text);
  const tagFirst = layerLast.layer === undefined ? undefined : splitTag(layerLast.title, tags);
  if (tagFirst) return { ...layerLast, ...tagFirst };
  const tagLast = splitTag(text, tags);
  if (tagLast) return { ...tagLast, ...splitLayer(tagLast.title) };
  // What follows a `#` is no listed tag, so it counts as part of the title.
  const mark = text.lastIndexOf(' #');
  if (mark < 0 || layerLast.layer !== undefined) return layerLast;
  const { title, layer } = splitLayer(text.slice(0, mark));
  return { title: title + text.slice(mark), layer };
}

/** `undefined` for a name of another shape. */
export function readFrameName(name: string, tags: TagLengths): FrameName | undefined {
  // Phaser asks for names that are just `{frame}`.
  if (/^\d{1,5}$/.test(name)) return { title: '', number: Number(name), isDefault: false };
  const match = name.length <= LONGEST_NAME && WITH_EXTENSION.exec(name);
  if (!match) return;
  const [, stem, extension] = match;
  const isDefault = /^(ase|aseprite|)$/i.test(extension);
  const unnumbered = { ...splitParts(stem, tags), isDefault };
  const digits = NUMBER_AT_END.exec(stem);
  if (!digits) return unnumbered;
  const parts = splitParts(stem.slice(0, digits.index), tags);
  const number = Number(digits[1]);
  // `#hit 2` is the third frame of "hit", or else the only frame of "hit 2".
  const isInTag = parts.tag !== undefined && number < (tags.get(parts.tag) ?? 0);
  if (!isInTag && unnumbered.tag !== undefined && tags.has(unnumbered.tag)) return unnumbered;
  return { ...parts, number, isDefault: isDefault && digits[1] === `${number}` };
}
