import type { Instance } from '@react-three/fiber';
import { type DependencyList, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { isObject, wrongType } from '../runtime/checks.js';
import { useCanvasAnimation } from './canvas.js';
import { useUnmount } from './unmount.js';

/** A React ref to the object to animate. */
export interface TargetRef {
  /** The object, once it has been mounted. */
  readonly current: object | null | undefined;
}

interface Effect {
  /** The ref has an object, and that or the dependencies have changed. */
  run(target: object): void;
  /** The ref has lost the object that `run` was last given, or the component has gone. */
  leave(): void;
}

/**
 * An effect on whatever a ref holds. The ref is also looked at before each frame, since a child that has been suspended
 * or rebuilt gives it a new object without this component's rendering.
 */
export function useRefEffect(name: string, ref: TargetRef, deps: DependencyList, effect: Effect): void {
  if (!isObject(ref) || !('current' in ref)) throw wrongType(`${name}: ref`, 'a ref from useRef', ref);
  if (!Array.isArray(deps)) throw wrongType(`${name}: deps`, 'an array, as for useEffect', deps);
  const { beforeUpdate, invalidate } = useCanvasAnimation();
  // It is another object when the dependencies have changed, or Fast Refresh has brought new code.
  const version = useMemo(() => ({}), deps);
  const latest = useRef({ ref, version, effect });
  const ran = useRef<{ target: object; version: object } | undefined>(undefined);

  function leave(): void {
    if (ran.current) latest.current.effect.leave();
    ran.current = undefined;
  }

  // Every render's `check` does the same, so the first one serves for good.
  const [check] = useState(() => () => {
    const { ref, version, effect } = latest.current;
    const last = ran.current?.target;
    const target = ref.current ?? (isHidden(last) ? last : undefined);
    if (target !== last) leave();
    if (!target || ran.current?.version === version) return;
    ran.current = { target, version };
    effect.run(target);
  });

  useLayoutEffect(() => {
    latest.current = { ref, version, effect };
    beforeUpdate.add(check);
    // Strict mode, and Suspense as it shows a tree again, may fill the ref only after this. The next frame will tell.
    if (ref.current) check();
    else if (ran.current) invalidate();
  });
  useUnmount(() => {
    beforeUpdate.delete(check);
    leave();
  });
}

/** Suspense empties the refs of what it hides, though the objects stay and will be shown again. */
function isHidden(object: object | undefined): boolean {
  let instance = (object as Instance['object'] | undefined)?.__r3f;
  while (instance && !instance.isHidden) instance = instance.parent;
  return !!instance;
}
