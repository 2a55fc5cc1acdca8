// Views of wasm memory. A view dies when memory grows, so none may be kept across a call into the core that
// allocates, or across a user's function, getter or setter: ask again afterwards.
import { type Address, NO_ADDRESS } from './brands.js';
import { core } from './core.js';
import { Scratch } from './generated.js';

export { type Address, NO_ADDRESS, addressOfDouble, offsetBy } from './brands.js';

export interface Heap {
  readonly u8: Uint8Array;
  readonly i32: Int32Array;
  readonly f32: Float32Array;
  readonly f64: Float64Array;
  /** The address of `Scratch.Bytes` for passing data to and from one call. Any other call may overwrite it. */
  readonly scratch: Address;
}

let views: Heap | undefined;

function renewViews(): Heap {
  const u8: Uint8Array = core().HEAPU8;
  const { buffer } = u8;
  return (views = {
    u8,
    i32: new Int32Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
    scratch: core().scratchAddress(),
  });
}

/** The same object until memory grows, so views derived from it can be cached by its identity. */
export function heap(): Heap {
  return views && views.u8.length ? views : renewViews();
}

/** Passes on a handle, address or flag from the core, where 0 and false mean that memory ran out. */
export function allocated<T extends number | boolean>(result: T): T {
  if (result) return result;
  throw new RangeError('out of WebAssembly memory: stop some animations, or animate fewer things at once');
}

/** Lends `bytes` of wasm memory, not zeroed, for the time of `use`, which must not run users' code. */
export function withBytes<T>(bytes: number, use: (address: Address) => T): T {
  if (bytes <= Scratch.Bytes) return use(heap().scratch);
  const address = allocated(bytes < 2 ** 31 ? core().allocateBytes(bytes) : NO_ADDRESS);
  try {
    return use(address);
  } finally {
    core().freeBytes(address, bytes);
  }
}

/** Lends the core a copy of `numbers`, as doubles. */
export function withDoubles<T>(numbers: ArrayLike<number>, use: (address: Address) => T): T {
  return withBytes(numbers.length * 8, (address) => {
    heap().f64.set(numbers, address >> 3);
    return use(address);
  });
}
