// One member of a group: where its frames come from, and where it is drawn.
import { finite, flag, isList, isObject, options, outOfRange, show, wrongType } from '../runtime/checks.js';
import { type ClipSource, catalogueOf, checkName, checkedSheet } from './catalogue.js';
import { framesNamed } from './sheet/draft.js';
import { entriesOf, within } from './sheet/fields.js';
import type { Sheet, SpritePoint } from './sheet/types.js';

/** One value, or one for each frame, of which the last holds. */
export type ByFrame<T> = T | readonly T[];

/** From the group's origin, y up. A string names an Aseprite slice, and stands for its pivot or else its centre. */
export type SpriteOffset = ByFrame<SpritePoint | readonly [number, number]> | string;

export interface SpriteLayer {
  /** The group's by default. */
  sheet?: Sheet;
  /** A name prefix with `{clip}` in it, a split layer's name, or each clip's frame names. Else the sheet's clips. */
  clips?: string | Record<string, readonly string[]>;
  offset?: SpriteOffset;
  /** Higher is drawn later; equals keep the order in which they were given. 0 by default. */
  zOrder?: ByFrame<number>;
  visible?: boolean;
}

export interface GroupLayer {
  readonly name: string;
  readonly settings: SpriteLayer;
  readonly sheet: Sheet;
  readonly clips: ClipSource;
  readonly offset: SpritePoint[] | string;
  readonly zOrder: number[];
  readonly visible: boolean;
}

/** `lead` is the sheet in which a slice must be. */
export function readOffset(offset: unknown = [0, 0], where: string, lead: Sheet): GroupLayer['offset'] {
  if (typeof offset === 'string') {
    checkName(where, 'slice', offset, Object.keys(lead.slices));
    return offset;
  }
  return Array.from(isList(offset) && isObject(offset[0]) ? offset : [offset], (point) => {
    if (!isObject(point)) throw wrongType(`${where}: offset`, '[x, y] or { x, y }', point);
    return {
      x: finite(point.x ?? point[0], `${where}: offset.x`),
      y: finite(point.y ?? point[1], `${where}: offset.y`),
    };
  });
}

function readClips(sheet: Sheet, name: string, clips: SpriteLayer['clips'], where: string): ClipSource {
  const [indexes, clipsOf] = catalogueOf(sheet);
  if (clips !== undefined && typeof clips !== 'string') {
    const listed = new Map(
      entriesOf(clips, `${where}: clips`).flatMap(([name, frameNames]) => {
        const frames = within(`${where}: clip ${show(name)}`, () => framesNamed(indexes, frameNames));
        return frames.length ? [[name, { frames }]] : [];
      }),
    );
    return [[...listed.keys()], (name) => listed.get(name)];
  }
  if (clips !== undefined && clipsOf(clips)[0].length) return clipsOf(clips);
  if (sheet.layers.length)
    return clipsOf(sheet.layers[checkName(where, 'layer', clips ?? name, sheet.layers)]);
  if (clips === undefined) return clipsOf();
  throw outOfRange(where, `the start of a frame’s name, such as ${show(sheet.frames[0]?.name)}`, clips);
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
  const settings = { ...(!own.sheet && own.clips === undefined && old?.settings), ...own };
  const { clips, offset, zOrder = 0, visible } = settings;
  const sheet = checkedSheet(settings.sheet ?? groupSheet, where);
  return {
    name,
    settings,
    sheet,
    clips: readClips(sheet, name, clips, where),
    offset: readOffset(offset, where, lead && lead !== old ? lead.sheet : sheet),
    zOrder: Array.from(isList(zOrder) && zOrder.length ? zOrder : [zOrder], (value) =>
      finite(value, `${where}: zOrder`),
    ),
    visible: flag(visible, `${where}: visible`, true),
  };
}
