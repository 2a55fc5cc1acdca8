export interface SpritePoint {
  x: number;
  y: number;
}

/** One picture in an atlas. All lengths are atlas pixels, and y points down. */
export interface SheetFrame {
  name: string;
  /** Its top-left corner in the atlas. */
  x: number;
  y: number;
  /** Its size, upright and trimmed. */
  width: number;
  height: number;
  /** It is stored a quarter turn clockwise: its upright point (a, b) is at (x + height − b, y + a). */
  rotated: boolean;
  /** It is stored a further half turn round: for (a, b) above, take (width − a, height − b). Only libGDX and Spine do so. */
  halfTurn?: boolean;
  /** Where the trimmed picture lies within the original. */
  left: number;
  top: number;
  sourceWidth: number;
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

export interface SheetClip {
  /** Indexes into the sheet's `frames`, in playing order. */
  frames: number[];
  durations?: number[];
  /** Extra runs. */
  repeat?: number;
  restore?: boolean;
  /** Cocos's notifications, by place in the clip. */
  events?: Record<number, unknown>;
}

/** As far as the file tells. */
export interface SheetImage {
  name?: string;
  width?: number;
  height?: number;
  scale: number;
}

/** A rectangle in pixels of the untrimmed picture, y down. It holds from timeline frame `frame` to the next. */
export interface SheetSlice extends SpritePoint {
  frame: number;
  width: number;
  height: number;
  /** In pixels from (x, y). */
  pivot?: SpritePoint;
}

export interface Sheet {
  /** In file order. */
  frames: SheetFrame[];
  clips: Record<string, SheetClip>;
  images: SheetImage[];
  /** The names of the split layers, from the bottom up. */
  layers: string[];
  /** Each slice's keys, in order. */
  slices: Record<string, SheetSlice[]>;
}

export interface SheetOptions {
  /** Tells split layers apart, where the frames do not have Aseprite's default names. */
  layerOf?: (frameName: string) => string;
}
