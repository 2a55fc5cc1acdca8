// What the controls of a Playback do to its play. Their arguments have been checked.
import { Outcome } from './outcome.js';
import type { Play } from './play.js';
import type { Steering } from './scheduler.js';
import { uncover } from './uncover.js';

export function setSpeed(play: Play, speed: number): void {
  play.change(() => {
    if (speed * play.speed < 0) uncover(play);
    if (speed * play.speed <= 0) play.endTrip(false);
    play.speed = speed;
  });
}

export function setWeight(play: Play, weight: number): void {
  if (play.over) return;
  play.scheduler.act(() => {
    play.clock.weight = weight;
    play.publish();
  });
}

export function pause(play: Play): void {
  if (play.paused && !play.scrub) return;
  play.change(() => {
    play.endTrip(false);
    play.paused = true;
  });
}

/** Plays on, at this speed. */
export function resume(play: Play, speed: number): void {
  play.change(() => {
    play.speed = speed;
    playOn(play);
  });
}

/** Plays to `time`, in either direction, and pauses there. The promise tells whether it arrived. */
export function playTo(play: Play, time: number): Promise<boolean> {
  const trip = new Outcome();
  if (play.over) trip.resolve(false);
  play.change(() => {
    playOn(play);
    play.clock.stopAt = time;
    play.trip = trip;
  });
  return trip.promise;
}

/** Pauses, and leaves its time to `scrub`, which starts at the rate `drift`. */
export function follow(play: Play, scrub: Steering, drift: number): void {
  play.change(() => {
    const { time } = play;
    uncover(play);
    play.halt();
    play.jumpTo(time);
    play.paused = true;
    play.scrub = scrub;
    play.clock.drift = drift;
  });
}

export function restart(play: Play): void {
  play.scheduler.act(() => {
    resume(play, Math.abs(play.speed));
    if (play.callbacks) play.callbacks.started = false;
    seek(play, 0);
  }, true);
}

export function seek(play: Play, time: number): void {
  if (play.over) return;
  play.scheduler.act(() => {
    play.change(() => {
      uncover(play);
      play.endTrip(false);
      play.jumpTo(time);
      play.startAt = undefined;
    });
    play.show();
  }, true);
}

export function finish(play: Play): void {
  if (play.status !== 'live') return;
  const { scheduler, callbacks } = play;
  scheduler.act(() => {
    play.halt();
    play.jumpTo(play.speed < 0 ? -Infinity : play.clock.duration);
    play.conclude('finished');
    play.publish();
    scheduler.writes.write(play.tracks);
    scheduler.defer(scheduler.now, () => {
      callbacks?.reportMove();
      callbacks?.callOnComplete(scheduler.now, scheduler.dormant ? undefined : 0);
    });
  }, true);
}

export function fadeOut(play: Play, duration: number): void {
  if (!play.shown || !duration || play.scheduler.reducedMotion) play.scheduler.end([play], true);
  play.change(() => {
    const drift = play.clock.fade?.drift ?? (play.state === 'playing' ? play.velocity : 0);
    play.halt();
    play.clock.fade = { start: Infinity, duration, drift };
    play.paused = true;
  });
}

function playOn(play: Play): void {
  uncover(play);
  play.paused = false;
  play.halt();
}
