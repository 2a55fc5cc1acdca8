import type { Playback } from 'tweenwarp';
import type { Controls } from './controls.js';

/**
 * A scene is a folder in demo/scenes, whose name is its link (`#race`). It holds:
 *
 * - `about.json`: `{ "title", "summary", "order", "code": ["motion.ts"] }`. `order` sorts the menu. `code` names
 *   the files shown beside the scene: whole, or only their parts between `// #region` and `// #endregion`.
 * - `scene.ts`, whose default export is this function. It is loaded when the scene is first opened, and is
 *   called afresh, with a new canvas, on every visit and after a lost WebGL context. So keep no state outside it.
 *
 * For drawing, see `webgl` in gl.ts and `threeView` in three.ts. The browser tests open every scene with a small
 * `?count=`, and expect it to draw and move with no input.
 */
export type Scene = (stage: Stage) => void | Promise<void>;

/** What the page lends to a scene. Its canvas, context, controls and callbacks go when the scene is left. */
export interface Stage {
  /** Transparent over the page's dark backdrop. The page keeps its size in step with the layout. */
  readonly canvas: HTMLCanvasElement;
  /** The canvas's pixels to a CSS pixel. */
  readonly pixelRatio: number;
  readonly controls: Controls;
  /** True while the clock stands still: after Pause, and from the start for those who prefer reduced motion. */
  readonly paused: boolean;
  /** Aborted once the scene is left. */
  readonly signal: AbortSignal;
  /** For a finite play that answers the user: while paused, it shows its end at once. */
  respond(play: Playback): void;
  /** How many things to show: `usual`, unless the URL asks for another number, up to `most`, with `?count=`. */
  count(usual: number, most?: number): number;
  /**
   * Calls `draw` every frame, with the scene's time and the step since the last frame, in milliseconds. The time
   * starts at 0. While paused the step is 0, and frames come only after input, a resize or `redraw`.
   */
  onFrame(draw: (time: number, step: number) => void): void;
  /** Calls `resized` now and whenever the canvas changes size, with that size in its own pixels. */
  onResize(resized: (width: number, height: number) => void): void;
  /** For what the page cannot release itself, such as an animator's plays. */
  onLeave(cleanUp: () => void): void;
  /** Asks for a frame even if paused. */
  redraw(): void;
  /** Shows `figure` above the scene's source. */
  aside(figure: HTMLElement): void;
  /** Shows text that changes, such as generated code, above the scene's source. Returns the means to set it. */
  listing(caption: string): (text: string) => void;
}

/** Something that the browser lacks. The page shows the message as it stands. */
export class Unsupported extends Error {}
