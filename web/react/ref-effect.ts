import { type DependencyList, useLayoutEffect, useRef } from 'react';
import { isObject, wrongType } from '../runtime/checks.js';
import { useCanvasAnimation } from './canvas.js';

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
  const { beforeUpdate } = useCanvasAnimation();
  const latest = useRef({ ref, deps, effect });
  const ran = useRef<{ target: object; deps: DependencyList } | undefined>(undefined);

  function leave(): void {
    if (ran.current) latest.current.effect.leave();
    ran.current = undefined;
  }

  function check(): void {
    const { ref, deps, effect } = latest.current;
    const target = ref.current;
    if (ran.current?.target !== target) leave();
    if (!target || (ran.current && sameDeps(ran.current.deps, deps))) return;
    ran.current = { target, deps };
    effect.run(target);
  }

  useLayoutEffect(() => {
    latest.current = { ref, deps, effect };
    check();
  });
  useLayoutEffect(() => {
    beforeUpdate.add(check);
    return () => {
      beforeUpdate.delete(check);
      leave();
    };
  }, [beforeUpdate]);
}

function sameDeps(a: DependencyList, b: DependencyList): boolean {
  return a === b || (a.length === b.length && a.every((item, index) => Object.is(item, b[index])));
}
