// What the rest of the library needs of curves.
import { wrongType } from '../runtime/checks.js';
import { type Marked, fromAnotherCopy } from '../runtime/copies.js';
import { core } from '../runtime/core.js';
import type { Handle } from '../runtime/handles.js';
import { allocated, withDoubles } from '../runtime/memory.js';
import { curveCore } from './core.js';
import { parseText } from './parse.js';
import { Op } from './generated.js';
import { compile, isCurve, treeOf } from './tree.js';
import { checked, tabulate } from './table.js';
import type { Curve } from './types.js';

export type { Curve, Ease } from './types.js';

const MOST_TEXTS = 256;

const tables = /* @__PURE__ */ new WeakMap<object, Curve>();
const texts = /* @__PURE__ */ new Map<string, Curve>();

/** Checks an ease, which errors call `name`. A user's function is sampled the first time it is seen. */
export function toCurve(ease: unknown, name: string): Curve {
  if (isCurve(ease)) return ease;
  let curve;
  if (typeof ease === 'function') {
    if ((ease as Marked).madeByTweenwarp) throw fromAnotherCopy(name, 'curve');
    curve = tables.get(ease);
    if (!curve) tables.set(ease, (curve = tabulate(ease as (t: number) => number, name)));
  } else if (typeof ease === 'string') {
    if (texts.size > MOST_TEXTS) texts.clear();
    curve = texts.get(ease);
    if (!curve) texts.set(ease, (curve = parseText(ease, name)));
  } else {
    throw wrongType(name, 'a curve such as curves.cubic.out, its name, CSS easing text or a function', ease);
  }
  return curve;
}

/** Like `toCurve`, but a user's function is called as it is, rather than read from a table. */
export function toFunction(ease: unknown, name: string): (t: number) => number {
  if (typeof ease !== 'function' || isCurve(ease)) return toCurve(ease, name);
  return checked(ease as (t: number) => number, name);
}

export function isLinear(curve: Curve): boolean {
  return treeOf(curve).kind.op === Op.Linear;
}

/** The number of nodes, with shared parts expanded. */
export function curveNodes(curve: Curve): number {
  return treeOf(curve).nodes;
}

/** A new reference to the curve in the core, to be dropped with `core().releaseHandle`. */
export function acquireCurve(curve: Curve): Handle<'Curve'> {
  const tree = treeOf(curve);
  if (tree.handle && core().retainHandle(tree.handle)) return tree.handle;
  const nodes = compile(tree);
  return (tree.handle = allocated(
    withDoubles(nodes, (address) => curveCore().createCurve(address, nodes.length)),
  ));
}
