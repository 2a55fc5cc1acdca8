import { setFlagsFromString } from 'node:v8';

/** Lets the core's memory grow to 6 MB. */
export function capMemory({ diagnostics }) {
  diagnostics();
  setFlagsFromString('--wasm-max-mem-pages=96');
}

export const isOutOfMemory = (error) =>
  error instanceof RangeError && /out of WebAssembly memory/.test(error.message);

/** Caps wasm memory, and takes all of it with small paused plays. `free` gives back a few hundred bytes for each. */
export function fillMemory({ Animator, diagnostics, valuesTo }) {
  capMemory({ diagnostics });
  const animator = new Animator();
  const motion = valuesTo({ x: 1 });
  const plays = [];
  const ballast = {
    free: (count = Infinity) => plays.splice(-count).forEach((play) => play.cancel()),
    refill() {
      try {
        for (;;) plays.push(animator.play({ x: 0 }, motion, { paused: true }));
      } catch (error) {
        if (!isOutOfMemory(error)) throw error;
      }
    },
  };
  ballast.refill();
  return ballast;
}
