// The JSON of TexturePacker, PixiJS and Phaser, whose frames Aseprite's share.
import type { Draft } from './draft.js';
import {
  type Fields,
  durationOf,
  fields,
  forEachNamed,
  isFalse,
  isRotated,
  numbers,
  numeric,
} from './fields.js';

interface Trim {
  /** Aseprite's inner padding, which surrounds the picture inside `frame`: both sides together. */
  padding: number;
  left?: number;
  top?: number;
  sourceWidth?: number;
  sourceHeight?: number;
}

function readTrim(item: Fields, w: number, h: number): Trim {
  const spriteSourceSize = { x: 0, y: 0, w, h, ...fields(item.spriteSourceSize ?? {}, 'spriteSourceSize') };
  const [left, top, innerWidth, innerHeight] = numbers({ spriteSourceSize }, 'spriteSourceSize', 'xywh');
  const padding = w - innerWidth === h - innerHeight ? Math.max(w - innerWidth, 0) : 0;
  const [sourceWidth, sourceHeight] = numbers(item, 'sourceSize', 'wh', [
    left + w - padding,
    top + h - padding,
  ]);
  return { padding, left, top, sourceWidth, sourceHeight };
}

function sideOf(size: unknown, key: string): number {
  const side = numeric(Object(size)[key]);
  return typeof side === 'number' ? side : 0;
}

/** Tools leave junk in an untrimmed frame's trim fields. Only Aseprite's, which agree, tell of its inner padding. */
function readUntrimmed(item: Fields, w: number, h: number): Trim {
  const spare = (size: unknown) => [w - sideOf(size, 'w'), h - sideOf(size, 'h')];
  const [padding, ...others] = [...spare(item.spriteSourceSize), ...spare(item.sourceSize)];
  const agree = others.every((other) => other === padding);
  const isPadded = item.duration != null && agree && padding > 0 && padding < Math.min(w, h);
  return { padding: isPadded ? padding : 0 };
}

function readFrame(draft: Draft, item: Fields, name: string): void {
  const [x, y, w, h] = numbers(item, 'frame', 'xywh');
  const { padding, ...trim } = isFalse(item.trimmed) ? readUntrimmed(item, w, h) : readTrim(item, w, h);
  const [across, down] = numbers(item, item.anchor ? 'anchor' : 'pivot', 'xy', [0.5, 0.5]);
  draft.addFrame({
    name,
    x: x + padding / 2,
    y: y + padding / 2,
    width: w - padding,
    height: h - padding,
    rotated: isRotated(item),
    ...trim,
    pivot: { x: across, y: down },
    duration: durationOf(item),
  });
}

/** `about` tells of the image: a file's `meta`, or one of Phaser's `textures` itself. */
export function readPackerFrames(draft: Draft, frames: unknown, about: Fields): void {
  draft.addImage(about.image, numbers(about, 'size', 'wh', []), about.scale);
  forEachNamed(frames, 'frame', (item, name) => readFrame(draft, item, name), 'filename');
}
