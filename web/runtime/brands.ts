// The two kinds of number that name something in the core. Each has a type of its own, so that passing one for the
// other, or for a plain number, does not compile. cpp/bindings/bind.hpp gives them to the bound functions.

declare const kind: unique symbol;
declare const address: unique symbol;

/**
 * Names a reference-counted object in the core; see cpp/base/shared.hpp. A subclass's kind extends that of its base,
 * so a `Handle<'Stack.Value'>` is also a `Handle<'Stack'>`.
 */
export type Handle<Kind extends string = string> = number & { readonly [kind]: Kind | `${Kind}.${string}` };

/** A byte offset into wasm memory. */
export type Address = number & { readonly [address]: true };

/** It stands for no object, of any kind. */
export const NO_HANDLE = 0 as Handle<never>;

export const NO_ADDRESS = 0 as Address;

export function offsetBy(start: Address, bytes: number): Address {
  return (start + bytes) as Address;
}

/** The address of `heap().f64[index]`. */
export function addressOfDouble(index: number): Address {
  return (8 * index) as Address;
}
