// A program may load the package twice, as an ES module and as CommonJS. Each copy has its own core and classes.

/** Marks motions and curves, with the same key in every copy. */
export const MADE_BY_TWEENWARP: unique symbol = /* @__PURE__ */ Symbol.for('tweenwarp');

export function fromAnotherCopy(name: string, what: string): TypeError {
  return new TypeError(
    `${name} is a ${what} from another copy of tweenwarp: load the package in one way, by import or by require, ` +
      'and install one version of it',
  );
}
