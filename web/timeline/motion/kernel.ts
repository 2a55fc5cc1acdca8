/** A kernel in the core, as the build describes it in a feature's generated.ts. See cpp/timing/kernel.hpp. */
export interface Kernel {
  /** Its place in its family's list. */
  readonly id: number;
  /** Its whole effect can be stated without running it again, so a finished layer of it may be merged. */
  readonly closedForm: boolean;
  /** It depends on the state in which its play found the target. */
  readonly needsAnchor: boolean;
  /** It reads something that may change while it plays, so it must be evaluated every frame. */
  readonly hasLiveInputs: boolean;
  /** If `keyframes` may drive it: which of its numbers the keys give. */
  readonly keyed?: readonly [first: number, width: number];
}
