/** A point or a pair of factors in two dimensions. */
export interface SpritePoint {
  /** The horizontal part. */
  x: number;
  /** The vertical part. */
  y: number;
}

/** One picture in an atlas. All lengths are atlas pixels, and y points down. */
export interface SheetFrame {
  /** Its name in the file. */
  name: string;
  /** Its left edge in the atlas. */
  x: number;
  /** Its top edge in the atlas. */
  y: number;
  /** Its width, upright and trimmed. */
  width: number;
  /** Its height, upright and trimmed. */
  height: number;
  /** It is stored a quarter turn clockwise: its upright point (a, b) is at (x + height − b, y + a). */
  rotated: boolean;
  /** It is stored a further half turn round: for (a, b) above, take (width − a, height − b). Only libGDX and Spine do so. */
  halfTurn?: boolean;
  /** How much was trimmed from the left of the original. */
  left: number;
  /** How much was trimmed from the top of the original. */
  top: number;
  /** The width of the original, before trimming. */
  sourceWidth: number;
  /** The height of the original, before trimming. */
  sourceHeight: number;
  /** In fractions of the original. */
  pivot: SpritePoint;
  /** In milliseconds, where the file tells. */
  duration?: number;
  /** An index into `images`. */
  page: number;
  /** Other names for it. */
  aliases?: string[];
  /** The split layer that it belongs to. */
  layer?: string;
  /** Its frame on Aseprite's timeline, if it belongs to a split layer or that is not its index. */
  cel?: number;
}

/** An animation that the file defines. */
export interface SheetClip {
  /** Indexes into the sheet's `frames`, in playing order. */
  frames: number[];
  /** The milliseconds for which each of `frames` shows. */
  durations?: number[];
  /** Extra runs. */
  repeat?: number;
  /** It plays over the base clip and then uncovers it: Cocos's `restoreOriginalFrame`. */
  restore?: boolean;
  /** Cocos's notifications, by place in the clip. */
  events?: Record<number, unknown>;
}

/** One page of an atlas, as far as the file tells. */
export interface SheetImage {
  /** The image's file name. */
  name?: string;
  /** Its width in pixels. */
  width?: number;
  /** Its height in pixels. */
  height?: number;
  /** The scale at which it was packed; 1 unless the file says. */
  scale: number;
}

/** A rectangle in pixels of the untrimmed picture, y down. It holds from timeline frame `frame` to the next. */
export interface SheetSlice extends SpritePoint {
  /** The first frame of the timeline in which it holds. */
  frame: number;
  /** Its width in pixels. */
  width: number;
  /** Its height in pixels. */
  height: number;
  /** In pixels from (x, y). */
  pivot?: SpritePoint;
}

/** What `parseSheet` makes of a file, whatever its format. */
export interface Sheet {
  /** In file order. */
  frames: SheetFrame[];
  /** Its animations, by name. */
  clips: Record<string, SheetClip>;
  /** Its images, by page. */
  images: SheetImage[];
  /** The names of the split layers, from the bottom up. */
  layers: string[];
  /** Each slice's keys, in order. */
  slices: Record<string, SheetSlice[]>;
}

/** The options of `parseSheet`. */
export interface SheetOptions {
  /** Tells split layers apart, where the frames do not have Aseprite's default names. */
  layerOf?: (frameName: string) => string;
}
