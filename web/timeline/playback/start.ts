// Checks, compiles and attaches a play. Until all of that has worked, nothing that is playing is touched.
import { callable, finite, flag, oneOf, options, text } from '../../runtime/checks.js';
import { core } from '../../runtime/core.js';
import { fitPrograms } from '../compile/fit.js';
import { type Part, type Plan, planFor } from '../compile/plan.js';
import { TargetScope } from '../compile/target-scope.js';
import { Tier } from '../generated.js';
import { SPREAD_KEYS, isSpreadInTime } from '../instances/selection.js';
import { Holds, type MotionNode, labelWithoutOneTime } from '../motion/node.js';
import { claim } from '../output/drivers.js';
import { type Outside, type StepFamily, describePlay } from '../output/output.js';
import { PlayTrack } from '../output/track.js';
import { addBystander } from './bystanders.js';
import { Markers } from './markers.js';
import { overwrite, takeOver } from './overwrite.js';
import { PlayCallbacks, hasCallbacks } from './play-callbacks.js';
import { Play } from './play.js';
import { PlaybackHandle } from './playback-handle.js';
import type { PlayOptions, Playback } from './playback.js';
import type { PlayScheduler } from './scheduler.js';

function checkOverwrite(value: unknown, name: string): void {
  if (typeof value === 'string') oneOf(value, name, [true, false, 'auto']);
  else flag(value, name);
}

export function checkOutside(value: unknown, name: string): Outside {
  return oneOf(value, name, ['add', 'base', 'ignore']);
}

export const PLAY_CHECKS: Partial<Record<string, (value: unknown, name: string) => unknown>> = {
  at: finite,
  speed: finite,
  paused: flag,
  persist: flag,
  overwrite: checkOverwrite,
  overlay: flag,
  outside: checkOutside,
  name: text,
  onLabel: callable,
  onRepeat: callable,
  onStart: callable,
  onUpdate: callable,
  onComplete: callable,
};

const NO_OPTIONS: PlayOptions = {};

function checkOptions(given: PlayOptions | undefined): PlayOptions {
  if (given === undefined) return NO_OPTIONS;
  const settings = { ...options(given, 'play', SPREAD_KEYS, PLAY_CHECKS) };
  for (const key in settings) {
    const value = settings[key as keyof PlayOptions];
    if (value !== undefined) PLAY_CHECKS[key]?.(value, `play: ${key}`);
  }
  return settings;
}

/** Throws if options that are each right do not suit the motion. */
function checkFit({ holds }: MotionNode, settings: PlayOptions): void {
  if (holds & Holds.Label && isSpreadInTime(settings)) throw labelWithoutOneTime('play');
  if (holds & Holds.Grounded && settings.overlay) {
    throw new RangeError(
      'play: overlay cannot be true with a pose goal such as moveTo, which would hide all beneath it; ' +
        'use a relative step such as translate',
    );
  }
}

function warnOfSeconds(play: Play): void {
  const advice = 'times are in milliseconds, so write 500 for half a second';
  play.scheduler.warn('seconds', `${describePlay(play)} has a duration below 5; ${advice}`);
}

function warnOfStrayTiming(play: Play): void {
  const advice = 'it goes in the second argument, as in moveTo({ x: 1 }, { duration: 300 })';
  play.scheduler.warn('stray timing', `${describePlay(play)} has timing inside a vector; ${advice}`);
}

function tierOf({ endlessOverlay, family }: Part, overlay: boolean): Tier {
  if (endlessOverlay) return Tier.EndlessOverlay;
  return overlay && !family.ordered ? Tier.PersistOverlay : Tier.Base;
}

/** Reads the targets and joins the tracks to them, or throws and leaves no trace. */
export function attach(play: Play, { parts, markers }: Plan): void {
  const { tracks, callbacks } = play;
  const programs = fitPrograms(parts, tracks);
  play.attaching = true;
  try {
    for (const track of tracks) claim(track);
    for (let index = 0; index < tracks.length; index++) tracks[index].attach(programs[index]);
    if (callbacks && markers) callbacks.markers = new Markers(play, markers);
    play.attaching = false;
  } catch (error) {
    play.attaching = false;
    play.end(true);
    play.scheduler.writes.write(tracks);
    throw error;
  }
}

export function startPlay(
  scheduler: PlayScheduler,
  target: object | undefined,
  motion: MotionNode,
  given: PlayOptions | undefined,
): Playback {
  const settings = checkOptions(given);
  core().forgetRefusal();
  const ownScope = new TargetScope(target, settings);
  checkFit(motion, settings);
  const plan = planFor(motion, ownScope, settings.overlay !== false);
  const selections = plan.parts.map(({ scope = ownScope, family, program }) =>
    scope.select(family, program.operations[0].name),
  );
  const duration = Math.max(plan.end, ownScope.lastEnd(plan.ownEnd));
  const play = new Play(scheduler, duration, plan.labels, settings);
  const playback = (play.playback = new PlaybackHandle(play));
  if (duration === Infinity) finite(play.speed, 'play: the speed of an endless motion', 0);
  if (plan.markers || hasCallbacks(settings))
    play.callbacks = new PlayCallbacks(play, playback, settings, plan);
  const overlay = settings.overlay ?? (play.persists && !(motion.holds & Holds.Grounded));
  const tracks = (play.tracks = plan.parts.map((part, index) => {
    const { scope = ownScope, program } = part;
    // Features can only make whole families, since extend.ts exports no other type.
    const family = part.family as StepFamily;
    const tier = tierOf(part, overlay);
    return new PlayTrack(play, scheduler, family, scope.target as object, selections[index], tier, program);
  }));
  scheduler.act(() => {
    attach(play, plan);
    if (target && !tracks.some((track) => track.target === target)) addBystander(target, play);
    if (settings.overwrite === 'auto') takeOver(play);
    else if (settings.overwrite) overwrite(play);
    play.enter(settings.at);
    for (const track of tracks) track.family.commit?.(track);
    if (motion.holds & Holds.TinyDuration && !settings.paused) warnOfSeconds(play);
    if (motion.holds & Holds.StrayTiming) warnOfStrayTiming(play);
  });
  return playback;
}
