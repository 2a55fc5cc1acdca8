// A program may load the package twice, as an ES module and as CommonJS. Each copy has its own core and classes.

/** Motions and curves carry this mark, which reads the same in every copy. */
export interface Marked {
  readonly madeByTweenwarp?: 'motion' | 'curve';
}

export function fromAnotherCopy(name: string, what: string): TypeError {
  return new TypeError(
    `${name} is a ${what} from another copy of tweenwarp: load the package in one way, by import or by require, ` +
      'and install one version of it',
  );
}
