// Pointer and keyboard input that several scenes read in the same way.
import type { Stage } from './scene.js';

const arrows: Record<string, [right: number, up: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const usesArrows = 'select, textarea, input:not([type=checkbox]), .monitor, #code, #code *';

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

function isInSight(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  const middle = (top + bottom) / 2;
  return middle > 0 && middle < innerHeight;
}

/** Hears the arrow keys with no click first, unless what has the focus has a use for them. */
export function onArrowKey(stage: Stage, listener: (right: number, up: number) => void): void {
  const onKey = (event: KeyboardEvent) => {
    const arrow = arrows[event.key];
    const focused = event.target as Element;
    if (!arrow || event.altKey || event.metaKey || focused.matches(usesArrows)) return;
    // Up and down still scroll the page as far as the scene.
    if (arrow[1] && !focused.closest('#scene') && !isInSight(stage.canvas)) return;
    event.preventDefault();
    listener(...arrow);
    stage.redraw();
  };
  addEventListener('keydown', onKey, { signal: stage.signal });
}
