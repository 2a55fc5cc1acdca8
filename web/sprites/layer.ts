// One member of a group: where its frames come from, and where it is shown.
import { finite, flag, isList, isObject, options, outOfRange, show, wrongType } from '../runtime/checks.js';
import { type ClipSource, catalogueOf, unknownName } from './catalogue.js';
import { framesNamed } from './sheet/draft.js';
import { entriesOf, within } from './sheet/fields.js';
import { readSheet } from './sheet/original.js';
import type { Sheet, SheetClip, SpritePoint } from './sheet/types.js';

/** One value, or one for each frame, of which the last holds. */
export type ByFrame<T> = T | readonly T[];

/** From the group's origin, y up. A string names an Aseprite slice, and stands for its pivot or else its centre. */
export type SpriteOffset = ByFrame<SpritePoint | readonly [number, number]> | string;

/** The settings of one layer of a `SpriteGroup`. */
export interface SpriteLayer {
  /** The sheet that holds its pictures; the group's by default. */
  sheet?: Sheet;
  /** A name prefix with `{clip}` in it, a split layer's name, or each clip's frame names. Else the sheet's clips. */
  clips?: string | Record<string, readonly string[]>;
  /** Where it is drawn, from the group's origin. */
  offset?: SpriteOffset;
  /** Higher is nearer the front; equals keep the order in which they were given. 0 by default. */
  zOrder?: ByFrame<number>;
  /** `false` hides it, and it stays in step. */
  visible?: boolean;
}

export interface GroupLayer {
  readonly name: string;
  readonly sheet: Sheet;
  readonly clips: ClipSource;
  readonly offset: SpritePoint[] | string;
  readonly zOrder: number[];
  readonly visible: boolean;
}

/** `lead` is the sheet in which a slice must be. */
export function readOffset(offset: unknown = [0, 0], where: string, lead: Sheet): GroupLayer['offset'] {
  if (typeof offset === 'string') {
    if (Object.hasOwn(lead.slices, offset)) return offset;
    throw unknownName(where, 'slice', offset, Object.keys(lead.slices));
  }
  return Array.from(isList(offset) && isObject(offset[0]) ? offset : [offset], (point) => {
    if (!isObject(point)) throw wrongType(`${where}: offset`, '[x, y] or { x, y }', point);
    return {
      x: finite(point.x ?? point[0], `${where}: offset.x`),
      y: finite(point.y ?? point[1], `${where}: offset.y`),
    };
  });
}

function listedClips(sheet: Sheet, clips: unknown, where: string): ClipSource {
  const { indexes } = catalogueOf(sheet);
  const listed = new Map<string, SheetClip>();
  for (const [name, frameNames] of entriesOf(clips, `${where}: clips`)) {
    const frames = within(`${where}: clip ${show(name)}`, () => framesNamed(indexes, frameNames));
    if (frames.length) listed.set(name, { frames });
  }
  return { names: [...listed.keys()], find: (name) => listed.get(name) };
}

function readClips(sheet: Sheet, name: string, clips: SpriteLayer['clips'], where: string): ClipSource {
  if (clips !== undefined && typeof clips !== 'string') return listedClips(sheet, clips, where);
  const { splitLayers, patternClips, ownClips } = catalogueOf(sheet);
  const split = splitLayers.get(clips ?? name);
  if (split) return split;
  if (clips !== undefined && patternClips(clips).names.length) return patternClips(clips);
  if (splitLayers.size) throw unknownName(where, 'layer', clips ?? name, sheet.layers);
  if (clips === undefined) return ownClips;
  throw outOfRange(where, `the start of a frame’s name, such as ${show(sheet.frames[0]?.name)}`, clips);
}

function readZOrder(zOrder: unknown = 0, where: string): number[] {
  const values = isList(zOrder) && zOrder.length ? zOrder : [zOrder];
  return Array.from(values, (value) => finite(value, `${where}: zOrder`));
}

/** Settings that name no frames amend those of `old`, the layer being replaced. */
export function readLayer(
  name: string,
  given: unknown,
  groupSheet?: Sheet,
  lead?: GroupLayer,
  old?: GroupLayer,
): GroupLayer {
  const where = `layer ${show(name)}`;
  const keys = ['sheet', 'clips', 'offset', 'zOrder', 'visible'];
  const own: SpriteLayer =
    typeof given === 'string' ? { clips: given } : options(given as object, where, keys);
  const amended = !own.sheet && own.clips === undefined ? old : undefined;
  const sheet = amended?.sheet ?? readSheet(own.sheet ?? groupSheet, where);
  const clips = amended?.clips ?? readClips(sheet, name, own.clips, where);
  const { offset, zOrder, visible } = { ...amended, ...own };
  return {
    name,
    sheet,
    clips,
    offset: readOffset(offset, where, lead && lead !== old ? lead.sheet : sheet),
    zOrder: readZOrder(zOrder, where),
    visible: flag(visible, `${where}: visible`, true),
  };
}
