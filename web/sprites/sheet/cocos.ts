// Cocos2d's property lists: frames in formats 0 to 3, and animations in versions 1 and 2.
import type { Draft } from './draft.js';
import {
  type Fields,
  count,
  durationOf,
  fields,
  forEachNamed,
  isRotated,
  list,
  number,
  numbers,
  text,
  truth,
} from './fields.js';
import type { SheetClip } from './types.js';

interface Geometry {
  corner: number[];
  /** Upright and trimmed. */
  size: number[];
  /** From the original's centre to the trimmed picture's, y up. */
  offset: number[];
  sourceSize: number[];
}

function readFormat0(item: Fields): Geometry {
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) => number(item[key], key, 0));
  const optional = (key: string) => number(item[key] ?? 0, key);
  return {
    corner: [x, y],
    size: [width, height],
    offset: [optional('offsetX'), optional('offsetY')],
    // Some files have these negative, and Cocos drops the sign.
    sourceSize: [
      Math.abs(optional('originalWidth')) || width,
      Math.abs(optional('originalHeight')) || height,
    ],
  };
}

function readFormat1Or2(item: Fields): Geometry {
  const [x, y, ...size] = numbers(item, 'frame', 'xywh');
  const offset = numbers(item, 'offset', 'xy', [0, 0]);
  return { corner: [x, y], size, offset, sourceSize: numbers(item, 'sourceSize', 'wh', size) };
}

function readFormat3(item: Fields): Geometry {
  const [x, y, ...stored] = numbers(item, 'textureRect', 'xywh');
  // Tools disagree on whether a rotated textureRect has its sides swapped, so only spriteSize can tell.
  const size = numbers(
    item,
    'spriteSize',
    'wh',
    truth(item.textureRotated, 'textureRotated') ? undefined : stored,
  );
  const offset = numbers(item, 'spriteOffset', 'xy', [0, 0]);
  return { corner: [x, y], size, offset, sourceSize: numbers(item, 'spriteSourceSize', 'wh', size) };
}

const GEOMETRY_BY_FORMAT = [readFormat0, readFormat1Or2, readFormat1Or2, readFormat3];

/** For a file that does not state it. */
function formatOf(item: Fields): number {
  if (item.textureRect) return 3;
  return item.frame ? 2 : 0;
}

function readFrame(draft: Draft, item: Fields, name: string, format = formatOf(item)): void {
  const { corner, size, offset, sourceSize } = GEOMETRY_BY_FORMAT[format](item);
  const [width, height] = size;
  const [sourceWidth, sourceHeight] = sourceSize;
  const [across, up] = numbers(item, 'anchor', 'xy', [0.5, 0.5]);
  const frame = draft.addFrame({
    name,
    x: corner[0],
    y: corner[1],
    width,
    height,
    rotated: isRotated(item),
    left: (sourceWidth - width) / 2 + offset[0],
    top: (sourceHeight - height) / 2 - offset[1],
    sourceWidth,
    sourceHeight,
    pivot: { x: across, y: 1 - up },
    duration: durationOf(item),
  });
  const aliases = list(item.aliases ?? [], 'aliases');
  if (aliases.length) frame.aliases = aliases.map((alias) => text(alias, 'aliases'));
}

function readAnimation(draft: Draft, item: Fields, name: string): void {
  const delayKey = 'delayPerUnit' in item ? 'delayPerUnit' : 'delay';
  const unit = 1000 * number(item[delayKey] ?? 0, delayKey, 0);
  const clip: Omit<SheetClip, 'frames'> = {};
  const frameNames = list(item.frames, 'frames').map((frame, at) => {
    // Version 1 lists bare names.
    const { spriteframe = frame, delayUnits, notification } = Object(frame);
    const duration = number(unit * number(delayUnits ?? 1, `frames[${at}].delayUnits`, 0), delayKey);
    if (unit) (clip.durations ??= []).push(duration);
    if (notification) (clip.events ??= {})[at] = notification;
    return spriteframe;
  });
  // -1 means for ever. No file makes a clip endless: the caller asks for that with `repeat`.
  const loops = count(item.loops ?? 0, 'loops', -1);
  if (loops > 0) clip.repeat = loops - 1;
  if (item.restoreOriginalFrame != null)
    clip.restore = truth(item.restoreOriginalFrame, 'restoreOriginalFrame');
  draft.addNamedClip(name, frameNames, clip);
}

export function readCocos(draft: Draft, root: Fields): void {
  if (root.frames || !root.animations) {
    const metadata = fields(root.metadata ?? {}, 'metadata');
    const texture = fields(root.texture ?? {}, 'texture');
    const stated = metadata.format == null ? undefined : count(metadata.format, 'metadata.format', 0, 3);
    const size = texture.width
      ? [number(texture.width, 'width', 0), number(texture.height, 'height', 0)]
      : [];
    const image = metadata.textureFileName ?? metadata.realTextureFileName;
    draft.addImage(image, numbers(metadata, 'size', 'wh', size));
    forEachNamed(root.frames, 'frame', (item, name) => readFrame(draft, item, name, stated));
  }
  forEachNamed(root.animations ?? {}, 'clip', (item, name) => readAnimation(draft, item, name));
}
