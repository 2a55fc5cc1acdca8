// Checks, compiles and attaches a play. Until all of that has worked, nothing that is playing is touched.
import { callable, finite, flag, options } from '../../runtime/checks.js';
import { TargetScope } from '../compile/target-scope.js';
import { claim, hasMembers, tracksOn } from '../output/drivers.js';
import { endAll } from './ending.js';
import { Markers } from './markers.js';
import { Holds, type Motion } from '../motion/motion.js';
import { planFor } from '../compile/plan.js';
import { Play } from './play.js';
import type { PlayOptions } from './playback.js';
import { SPREAD_KEYS } from '../instances/selection.js';
import type { Scheduler } from './scheduler.js';
import { Tier, Track } from '../output/track.js';

const CHECKS: Partial<Record<string, (value: unknown, name: string) => unknown>> = {
  at: finite,
  speed: finite,
  paused: flag,
  persist: flag,
  overwrite: flag,
  onStart: callable,
  onUpdate: callable,
  onComplete: callable,
};

const isBase = ({ tier }: Track) => tier === Tier.Base;

/** Stops what else drives the same instances. A play that has overlays keeps those. */
function overwrite(play: Play): void {
  const stopped = new Set<Play>();
  for (const { members, target, selection } of play.tracks) {
    for (const rival of tracksOn(members, play.scheduler)) {
      if (rival.play === play || !isBase(rival) || stopped.has(rival.play)) continue;
      if (!hasMembers(target) && rival.target === target && !selection.overlaps(rival.selection)) continue;
      if (rival.play.tracks.every(isBase)) stopped.add(rival.play);
      else rival.play.stopTrack(rival);
    }
  }
  endAll(play.scheduler, stopped, false);
}

export function startPlay(
  scheduler: Scheduler,
  target: object | undefined,
  motion: Motion,
  given?: PlayOptions,
): Play {
  const settings = { ...options(given, 'play', Object.keys(CHECKS).concat(SPREAD_KEYS)) };
  for (const key in settings) {
    const value = settings[key as keyof PlayOptions];
    if (value !== undefined) CHECKS[key]?.(value, `play: ${key}`);
  }
  const ownScope = new TargetScope(target, settings);
  const plan = planFor(motion, ownScope);
  const selections = plan.parts.map(({ scope = ownScope, family, program }) =>
    scope.select(family, program.steps[0].name),
  );
  const play = new Play(scheduler, Math.max(plan.end, ownScope.lastEnd(plan.ownEnd)), settings);
  if (play.duration === Infinity) finite(play.speed, 'play: the speed of an endless motion', 0);
  const persistOverlay = play.persists && !(motion.holds & Holds.Grounded);
  const tracks = plan.parts.map((part, index) => {
    const { family, scope = ownScope, endlessOverlay } = part;
    const tier = endlessOverlay
      ? Tier.EndlessOverlay
      : persistOverlay && !family.ordered
        ? Tier.PersistOverlay
        : Tier.Base;
    return new Track(play, part, scope.target as object, selections[index], tier);
  });
  scheduler.act(() => {
    play.tracks = tracks;
    play.attaching = true;
    try {
      tracks.forEach(claim);
      for (const track of tracks) track.attach();
      play.callbacks.markers = plan.markers && new Markers(play, plan.markers);
    } catch (error) {
      play.attaching = false;
      play.end(true);
      throw error;
    }
    play.attaching = false;
    scheduler.anyCoverable ||= play.duration === Infinity && tracks.some(isBase);
    if (target && !tracks.some((track) => track.target === target))
      scheduler.nominalTargets.set(play, target);
    if (settings.overwrite) overwrite(play);
    play.enter(settings.at);
    for (const track of tracks) track.part.family.commit?.(track);
  });
  return play;
}
