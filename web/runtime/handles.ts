import type { Handle } from './brands.js';
import { core } from './core.js';
import { HandleBits } from './generated.js';
import { allocated } from './memory.js';

export { type Handle, NO_HANDLE } from './brands.js';

interface Held {
  /** Each has one owner. A list, since a `Set` of them made starting and ending a play a twentieth slower. */
  readonly owned: Handle[];
  shared: Set<Handle> | undefined;
}

let abandoned: FinalizationRegistry<Held> | undefined;
/** By a handle's index: where it lies in its owner's list. */
let places: Int32Array | undefined;

function place(handle: Handle, at: number): void {
  const index = handle & HandleBits.Index;
  if (!places || index >= places.length) {
    const larger = new Int32Array(2 * index + 256);
    if (places) larger.set(places);
    places = larger;
  }
  places[index] = at;
}

function releaseAll({ owned, shared = new Set() }: Held): void {
  for (const handle of [...owned, ...shared]) core().releaseHandle(handle);
}

/**
 * The references that one piece of work holds in the core. Work releases each as it ends; those still held
 * when this object is collected, which endless work leaves behind, are released then.
 */
export class Handles {
  private readonly held: Held = { owned: [], shared: undefined };

  constructor() {
    (abandoned ??= new FinalizationRegistry(releaseAll)).register(this, this.held);
  }

  /** Takes over a handle that the core has just made, or throws if memory ran out. */
  own<H extends Handle>(handle: H): H {
    place(handle, this.held.owned.push(allocated(handle)) - 1);
    return handle;
  }

  /** Takes a reference to what other work owns. */
  share(handle: Handle): void {
    core().retainHandle(handle);
    (this.held.shared ??= new Set()).add(handle);
  }

  /** Does nothing for a handle that it does not hold. */
  release(handle: Handle): void {
    if (this.disown(handle) || this.held.shared?.delete(handle)) core().releaseHandle(handle);
  }

  /** The last of the list takes its place. */
  private disown(handle: Handle): boolean {
    const { owned } = this.held;
    const at = places?.[handle & HandleBits.Index] ?? 0;
    if (owned[at] !== handle) return false;
    owned[at] = owned[owned.length - 1];
    place(owned[at], at);
    owned.pop();
    return true;
  }
}
