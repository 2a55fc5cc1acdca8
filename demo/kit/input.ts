// Pointer and keyboard input that several scenes read in the same way.
import type { Stage } from './scene.js';

const arrows: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const usesArrows = 'select, textarea, input:not([type=checkbox]), #code, #code *';

/** Returns a function that tells whether a pointer or a key is down on `input`. */
export function watchHold(input: HTMLElement): () => boolean {
  let hold: AbortController | undefined;
  const release = () => {
    hold?.abort();
    hold = undefined;
  };
  const grab = () => {
    hold ??= new AbortController();
    // The release may come anywhere on the page, or never, if a menu or another window takes over.
    for (const type of ['pointerup', 'pointercancel', 'keyup', 'contextmenu', 'blur']) {
      addEventListener(type, release, { signal: hold.signal });
    }
  };
  input.addEventListener('pointerdown', grab);
  input.addEventListener('keydown', grab);
  return () => hold !== undefined;
}

/** Hears the arrow keys while the canvas is in sight, unless what has the focus has a use for them. */
export function onArrowKey(stage: Stage, listener: (right: number, up: number) => void): void {
  const onKey = (event: KeyboardEvent) => {
    const arrow = arrows[event.key];
    if (!arrow || event.altKey || event.metaKey || (event.target as Element).matches(usesArrows)) return;
    const { top, bottom } = stage.canvas.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    if (middle < 0 || middle > innerHeight) return;
    event.preventDefault();
    listener(...arrow);
    stage.redraw();
  };
  addEventListener('keydown', onKey, { signal: stage.signal });
}
