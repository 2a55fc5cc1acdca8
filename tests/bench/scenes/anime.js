// anime.js on the benchmark's clock; import it only from here. It dates each animation by the performance.now
// it found at import, so a stopped one makes them all start together, however long setting up takes.
import { STOPPED_AT, stoppedClock } from './stopped-clock.js';
import { engine } from 'animejs';

export { animate, stagger } from 'animejs';
export { commitChanges, getInstances } from 'animejs/adapters/three';

delete performance.now;

/** anime.js dates each animation this many milliseconds early. */
const HEAD_START = 12;

/** `build()` starts the animations; the result is the frame function. */
export function withAnime(build) {
  engine.useDefaultMainLoop = false;
  engine.defaults.composition = 'none';
  build();
  // Takes back the head start.
  engine.resume();
  return (time) => engine.update(STOPPED_AT + time);
}

/** For animations that are started between frames: each then starts at the time of the frame before. */
export function withAnimeStarting() {
  const update = withAnime(() => {});
  return (time) => {
    update(time);
    stoppedClock.time = time + HEAD_START;
  };
}
