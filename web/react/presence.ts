import { Children, type ReactElement, type ReactNode, createElement, isValidElement } from 'react';
import { useLayoutEffect, useRef, useState } from 'react';
import type { Group } from 'three';
import type { Motion, Playback } from '../timeline/index.js';
import { useAnimator } from './canvas.js';
import { useMotion } from './hooks.js';
import { useUnmount } from './unmount.js';

/** The props of `Presence`. */
export interface PresenceProps {
  /** Played on the first `Object3D` of each new child. */
  enter?: Motion | null;
  /** Played on that of each removed child, which stays until this ends or is stopped. */
  exit?: Motion | null;
  /** Each needs a `key`. */
  children?: ReactNode;
}

interface Entry {
  readonly element: ReactElement;
  readonly present: boolean;
}

/** An entry for each child, and then for each earlier one that has been removed. */
function entriesFor(children: ReactNode, earlier: readonly Entry[]): Entry[] {
  const elements = Children.toArray(children).filter(isValidElement);
  const keys = new Set(elements.map(({ key }) => key));
  const removed = earlier.filter(({ element }) => !keys.has(element.key));
  return [
    ...elements.map((element) => ({ element, present: true })),
    ...removed.map(({ element }) => ({ element, present: false })),
  ];
}

/** Puts a child in a group, through which its object is found without a ref. */
function PresenceItem({
  element,
  present,
  enter = null,
  exit,
  onGone,
}: Entry & PresenceProps & { onGone(): void }) {
  const animator = useAnimator();
  const group = useRef<Group>(null);
  const [first] = useState(() => ({
    get current() {
      return group.current?.children[0];
    },
  }));
  /** The exit that will remove the child, and those that are being taken back. */
  const leaving = useRef<Playback | undefined>(undefined);
  const returning = useRef<Playback[]>([]);
  useMotion(first, enter, []);

  function leave(): void {
    if (!exit || !first.current) return onGone();
    // It persists, so that it can still be taken back between its end and the child's removal.
    const playback = (leaving.current = animator.play(first.current, exit, { persist: true }));
    void playback.finished.then(() => leaving.current === playback && onGone());
  }

  function comeBack(playback: Playback): void {
    leaving.current = undefined;
    returning.current = [...returning.current.filter(({ state }) => state !== 'stopped'), playback];
    // The way back takes as long as the exit has run.
    playback.fadeOut(playback.time);
  }

  // Suspense and strict mode run an effect again for no change, so it goes by what is playing.
  useLayoutEffect(() => {
    if (present && leaving.current) comeBack(leaving.current);
    else if (!present && !leaving.current) leave();
  }, [present]);
  // An object that outlives the child, such as a loaded model, is left as it was.
  useUnmount(() => {
    for (const playback of [...returning.current, leaving.current]) playback?.cancel();
    leaving.current = undefined;
  });

  return createElement('group', { ref: group }, element);
}

/** Plays `enter` on keyed children as they come, and keeps removed ones for as long as their `exit` plays. */
export function Presence({ enter, exit, children }: PresenceProps): ReactNode {
  const [shown, setShown] = useState(() => ({ children, entries: entriesFor(children, []) }));
  if (shown.children !== children) setShown({ children, entries: entriesFor(children, shown.entries) });
  return shown.entries.map((entry) => {
    const { key } = entry.element;
    const stays = ({ element, present }: Entry) => present || element.key !== key;
    const onGone = () => setShown((last) => ({ ...last, entries: last.entries.filter(stays) }));
    return createElement(PresenceItem, { key, ...entry, enter, exit, onGone });
  });
}
