// How tweenwarp/gpu takes over the writing of an array of instances. The core's stacks stay, but fall behind, so
// whatever uses one says so first.

export interface Offload {
  /** These blocks' stacks are about to be read or changed. It brings them and the array up to date. */
  touch(blocks: readonly number[]): void;
  /** A block's stack is about to be freed. */
  close(block: number): void;
  /** Whether it does the write that is under way, for all blocks. */
  takes(): boolean;
  /** Ends a write, taken or not, and returns whether it has written anything. */
  flush(): boolean;
  /** Brings the whole array up to date. */
  sync(): void;
}

export const offloadedTargets = /* @__PURE__ */ new WeakMap<object, readonly Offload[]>();

/** To be called before a target's arrays are read. */
export function syncArrays(target: object): void {
  offloadedTargets.get(target)?.forEach((offload) => offload.sync());
}
