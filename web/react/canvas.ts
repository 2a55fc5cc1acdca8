// Each canvas has one animator, which its frame loop drives.
import { type RootStore, useStore } from '@react-three/fiber';
import { Animator } from '../timeline/index.js';

/** Below that of `useFrame`, so that users' own frame callbacks see this frame's poses. */
const PRIORITY = -1;

export interface CanvasAnimation {
  readonly animator: Animator;
  /** Run before each update. */
  readonly beforeUpdate: Set<() => void>;
  /** Asks a `"demand"` loop for a frame. */
  invalidate(): void;
}

const canvases = /* @__PURE__ */ new WeakMap<RootStore, CanvasAnimation>();

/** A portal has a store of its own, inside that of its canvas. */
function rootOf(store: RootStore): RootStore {
  const { previousRoot } = store.getState();
  return previousRoot ? rootOf(previousRoot) : store;
}

function animate(store: RootStore): CanvasAnimation {
  const { internal, scene, invalidate } = store.getState();
  const animator = new Animator({
    onWake: () => invalidate(),
    onWarning: (message) => console.warn(message),
  });
  const beforeUpdate = new Set<() => void>();
  // The canvas's clock starts again from 0 when `frameloop` changes, so its steps are added up instead.
  let seconds = 0;
  const frame = (_: unknown, delta: number) => {
    seconds += Math.max(delta, 0);
    beforeUpdate.forEach((check) => check());
    try {
      animator.update(1000 * seconds);
    } finally {
      if (!animator.idle) invalidate();
    }
  };
  // Unlike `useFrame`, this outlives the component that first asked for the animator.
  const unsubscribe = internal.subscribe({ current: frame }, PRIORITY, store);
  // A canvas gives no notice of its end, but it disposes of whatever its scene holds.
  const dispose = () => {
    unsubscribe();
    animator.cancel();
    canvases.delete(store);
    Reflect.deleteProperty(scene, 'tweenwarp');
  };
  Object.assign(scene, { tweenwarp: { dispose } });
  return { animator, beforeUpdate, invalidate };
}

export function useCanvasAnimation(): CanvasAnimation {
  const store = rootOf(useStore());
  const animation = canvases.get(store) ?? animate(store);
  canvases.set(store, animation);
  return animation;
}

/** The canvas's one animator. It follows the canvas's clock, wakes a `"demand"` loop, and ends with the canvas. */
export function useAnimator(): Animator {
  return useCanvasAnimation().animator;
}
