import type { Handle } from './brands.js';
import { core } from './core.js';
import { allocated } from './memory.js';

export { type Handle, NO_HANDLE } from './brands.js';

let abandoned: FinalizationRegistry<Set<Handle>> | undefined;

/**
 * The references that one piece of work holds in the core. Work releases each as it ends; those still held
 * when this object is collected, which endless work leaves behind, are released then.
 */
export class Handles {
  private readonly held = new Set<Handle>();

  constructor() {
    abandoned ??= new FinalizationRegistry((held) => held.forEach((handle) => core().releaseHandle(handle)));
    abandoned.register(this, this.held);
  }

  /** Takes over a handle that the core has just made, or throws if memory ran out. */
  own<H extends Handle>(handle: H): H {
    this.held.add(allocated(handle));
    return handle;
  }

  release(handle: Handle): void {
    if (this.held.delete(handle)) core().releaseHandle(handle);
  }
}
