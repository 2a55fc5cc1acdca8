// Stops performance.now() for the modules imported next. See anime.js.
export const STOPPED_AT = performance.now();
/** What it says, counted from STOPPED_AT. */
export const stoppedClock = { time: 0 };
performance.now = () => STOPPED_AT + stoppedClock.time;
