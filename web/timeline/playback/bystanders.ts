// A play may have no step on its own target, as a timer has none. It can still be stopped by that target, which is
// then only a bystander: it is not claimed, so several animators may name it.
import type { Scheduler } from '../output/output.js';
import type { Play } from './play.js';

const playsByTarget = /* @__PURE__ */ new WeakMap<object, Set<Play>>();

export function addBystander(target: object, play: Play): void {
  const plays = playsByTarget.get(target) ?? new Set();
  playsByTarget.set(target, plays.add(play));
  play.onOver = () => plays.delete(play);
}

export function playsBeside(target: object, scheduler: Scheduler): Play[] {
  return [...(playsByTarget.get(target) ?? [])].filter((play) => play.scheduler === scheduler);
}
