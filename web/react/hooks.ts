import { type DependencyList, type RefObject, useRef } from 'react';
import type { ChaseOptions, Motion, PlayOptions, Playback } from '../timeline/index.js';
import { useAnimator } from './canvas.js';
import { type TargetRef, useRefEffect } from './ref-effect.js';
import { retire } from './retire.js';

/** A motion, or `null` for none. A function makes it once the refs are filled, so that it can name their objects. */
export type MotionSource = Motion | null | (() => Motion | null);

const motionOf = (source: MotionSource) => (typeof source === 'function' ? source() : source);

/**
 * Plays `motion` on the ref's object: on mount, and when `deps` or the object change. The play before is cancelled if
 * it is an overlay, finished if it holds a `from`, and else stopped where it is.
 */
export function useMotion(
  ref: TargetRef,
  motion: MotionSource,
  deps: DependencyList,
  options?: PlayOptions,
): RefObject<Playback | null> {
  const animator = useAnimator();
  const playback = useRef<Playback | null>(null);
  const played = useRef<Motion | null>(null);
  function leave(): void {
    if (playback.current && played.current) retire(playback.current, played.current);
    playback.current = null;
  }
  useRefEffect('useMotion', ref, deps, {
    leave,
    run(target) {
      leave();
      played.current = motionOf(motion);
      if (played.current !== null) playback.current = animator.play(target, played.current, options);
    },
  });
  return playback;
}

/** Has the ref's object chase `goals`: on mount, and when `deps` or the object change. It keeps its velocity. */
export function useChase(
  ref: TargetRef,
  goals: MotionSource,
  deps: DependencyList,
  options?: ChaseOptions,
): RefObject<Playback | null> {
  const animator = useAnimator();
  const playback = useRef<Playback | null>(null);
  // A chase lives on where later goals name other channels, so there may be several to stop.
  const chases = useRef<Playback[]>([]);
  function leave(): void {
    for (const chase of chases.current.splice(0)) chase.stop();
    playback.current = null;
  }
  useRefEffect('useChase', ref, deps, {
    leave,
    run(target) {
      const made = motionOf(goals);
      if (made === null) return leave();
      const chase = (playback.current = animator.chase(target, made, options));
      const live = chases.current.filter(({ state }) => state === 'playing' || state === 'paused');
      chases.current = live.includes(chase) ? live : [...live, chase];
    },
  });
  return playback;
}
