import { useEffect, useInsertionEffect, useLayoutEffect, useRef } from 'react';

/**
 * Calls `onUnmount`, perhaps twice, when the component really goes. One effect's clean-up will not do: Suspense cleans up
 * layout effects whenever it hides a tree, and strict mode cleans up all but insertion effects and runs them again.
 */
export function useUnmount(onUnmount: () => void): void {
  const inserted = useRef(false);
  useInsertionEffect(() => {
    inserted.current = true;
    return () => void (inserted.current = false);
  }, []);
  // This comes before the effects of whatever takes its place, which may play on the same object.
  useLayoutEffect(() => () => void (inserted.current || onUnmount()), []);

  // That misses a tree which was hidden when it went, and one that an `Activity` puts away.
  const active = useRef(false);
  useEffect(() => {
    active.current = true;
    return () => {
      active.current = false;
      queueMicrotask(() => active.current || onUnmount());
    };
  }, []);
}
