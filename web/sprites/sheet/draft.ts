// A sheet while its pages are being read.
import { show, whole } from '../../runtime/checks.js';
import { markOriginal } from './original.js';
import { MAX_CLIP_FRAMES, list, number, text, within } from './fields.js';
import type { Sheet, SheetClip, SheetFrame } from './types.js';

/** A few short tags can span many frames each; this keeps memory in proportion to the file. */
const MAX_FRAMES_IN_ALL_CLIPS = 2_000_000;

/** Each name's and alias's index in `frames`; the first, where names repeat. */
export function indexByName(frames: readonly SheetFrame[]): Map<unknown, number> {
  const indexes = new Map<unknown, number>();
  frames.forEach(({ name, aliases = [] }, index) => {
    for (const key of [name, ...aliases]) if (!indexes.has(key)) indexes.set(key, index);
  });
  return indexes;
}

export function framesNamed(indexes: Map<unknown, number>, names: unknown): number[] {
  return list(names, 'it').map((name) => {
    const index = indexes.get(text(name, 'a frame’s name'));
    if (index !== undefined) return index;
    throw new RangeError(`frame ${show(name)} is missing; was each page of the sheet parsed, in one list?`);
  });
}

type GivenFrame = Pick<SheetFrame, 'name' | 'x' | 'y' | 'width' | 'height' | 'rotated'> & Partial<SheetFrame>;

export class Draft {
  readonly sheet: Sheet = {
    frames: [],
    clips: Object.create(null),
    images: [],
    layers: [],
    slices: Object.create(null),
  };
  /** The page being read and its format, for errors. */
  place = '';
  /** The names of the split layers, from the bottom up. */
  readonly layers = new Set<string>();
  /** Where the next Aseprite timeline starts, so that no two share a cel. */
  nextCel = 0;
  private clipFrames = 0;
  /** Clips that name their frames, which may lie on pages still to come. */
  private readonly named: { place: string; name: string; frameNames: unknown; rest?: object }[] = [];

  /** Starts a page. */
  addImage(name: unknown, [width, height]: number[], scale?: unknown): void {
    this.sheet.images.push({
      name: name == null ? undefined : text(name, 'image'),
      width,
      height,
      scale: number(scale ?? 1, 'scale', 0),
    });
  }

  /** Adds it to the page in hand. By default it is untrimmed, and has its pivot at the centre. */
  addFrame(given: GivenFrame): SheetFrame {
    const { name, x, y, width, height, rotated, left = 0, top = 0, duration } = given;
    const { sourceWidth = width, sourceHeight = height, pivot = { x: 0.5, y: 0.5 } } = given;
    const page = this.sheet.images.length - 1;
    const frame: SheetFrame = {
      name,
      x,
      y,
      width,
      height,
      rotated,
      left,
      top,
      sourceWidth,
      sourceHeight,
      pivot,
      duration,
      page,
    };
    if (given.halfTurn) frame.halfTurn = true;
    this.sheet.frames.push(frame);
    return frame;
  }

  /** Checks that a clip of this length is within the limits, before its frames are listed. */
  reserve(length: number): void {
    this.clipFrames += whole(length, 'the number of frames', 0, MAX_CLIP_FRAMES);
    whole(this.clipFrames, 'the number of frames in all clips', 0, MAX_FRAMES_IN_ALL_CLIPS);
  }

  addNamedClip(name: string, frameNames: unknown, rest?: Omit<SheetClip, 'frames'>): void {
    this.named.push({ place: this.place, name, frameNames, rest });
  }

  finish(): Sheet {
    const { sheet } = this;
    const indexes = indexByName(sheet.frames);
    for (const { place, name, frameNames, rest } of this.named) {
      within(`${place}: clip ${show(name)}`, () => {
        const frames = framesNamed(indexes, frameNames);
        this.reserve(frames.length);
        if (frames.length) sheet.clips[name] ??= { frames, ...rest };
      });
    }
    whole(sheet.frames.length, 'parseSheet: the number of frames', 1);
    sheet.layers = [...this.layers];
    return markOriginal(sheet);
  }
}
