// GSAP on the benchmark's clock.
import { gsap } from 'gsap';

export { gsap };

/** `build(timeline)` adds the tweens; the result is the frame function. */
export function withGsap(build) {
  // Sorting by start time makes each insertion linear, and the order does not matter here.
  const timeline = gsap.timeline({ paused: true, sortChildren: false, defaults: { lazy: false } });
  build(timeline);
  return (time) => timeline.time(time / 1000);
}

/** For tweens that `gsap.to` starts between frames. The result is the frame function. */
export function withGsapRoot() {
  gsap.ticker.remove(gsap.updateRoot);
  gsap.defaults({ lazy: false });
  const origin = gsap.globalTimeline.time();
  return (time) => gsap.updateRoot(origin + time / 1000);
}
