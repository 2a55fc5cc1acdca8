// The description behind each curve, and its way into the core.
import { type Handle, NO_HANDLE } from '../runtime/handles.js';
import { MAX_DEPTH, MAX_NODES, finite, outOfRange } from '../runtime/checks.js';
import { type Address, NO_ADDRESS, heap, offsetBy, withDoubles } from '../runtime/memory.js';
import { curveCore } from './core.js';
import { Family, Mode, NodeByte, NodeCache, NodeDouble, NodeWord, type Op } from './generated.js';
import type { Curve } from './types.js';

/** What a node does. Only `Op.Family` has a family and a mode. */
export interface NodeKind {
  readonly op: Op;
  readonly family?: Family;
  readonly mode?: Mode;
}

export interface CurveTree {
  readonly kind: NodeKind;
  readonly numbers: readonly number[];
  readonly parts: readonly CurveTree[];
  /** How many nodes it has, with shared parts expanded. */
  nodes: number;
  depth: number;
  compiled?: Float64Array;
  /** The place in the cache, valid while `era` is the cache's. */
  address: Address;
  era: number;
  /** The last handle in the core, which may have gone stale. */
  handle: Handle<'Curve'>;
}

const trees = /* @__PURE__ */ new WeakMap<object, CurveTree>();
let cacheEra = 1;
let cacheUsed = 0;

export function treeOf(curve: Curve): CurveTree {
  return trees.get(curve) as CurveTree;
}

export function isCurve(value: unknown): value is Curve {
  return trees.has(value as object);
}

/**
 * Lays a tree out as cpp/curve/node.hpp reads it. A node comes before all its parts, so no distance is negative, and no
 * word is a NaN when taken as a double: the result can be passed on as plain numbers.
 */
export function compile(root: CurveTree): Float64Array {
  if (root.compiled) return root.compiled;
  const partsFirst = new Set<CurveTree>();
  const visit = (tree: CurveTree): void => {
    if (partsFirst.has(tree)) return;
    tree.parts.forEach(visit);
    partsFirst.add(tree);
  };
  visit(root);
  const places = new Map<CurveTree, number>();
  let size = 0;
  for (const tree of [...partsFirst].reverse()) {
    places.set(tree, size);
    size += NodeDouble.Sizeof + tree.numbers.length;
  }
  const doubles = new Float64Array(size);
  const words = new Int32Array(doubles.buffer);
  const bytes = new Uint8Array(doubles.buffer);
  for (const [{ kind, numbers, parts }, at] of places) {
    const [toFirst = 0, toSecond = 0] = parts.map((part) => (places.get(part) as number) - at);
    bytes[8 * at + NodeByte.Op] = kind.op;
    bytes[8 * at + NodeByte.Family] = kind.family ?? Family.Quad;
    bytes[8 * at + NodeByte.Mode] = kind.mode ?? Mode.In;
    words[2 * at + NodeWord.Count] = numbers.length;
    words[2 * at + NodeWord.ToFirst] = toFirst;
    words[2 * at + NodeWord.ToSecond] = toSecond;
    doubles.set(numbers, at + NodeDouble.Sizeof);
  }
  return (root.compiled = doubles);
}

/**
 * Direct calls read their nodes from a fixed area, which starts afresh when it is full. So no number of
 * curves can grow wasm memory, and none has to be freed. False if the tree is too large for it.
 */
function cache(tree: CurveTree): boolean {
  const nodes = compile(tree);
  if (nodes.byteLength > NodeCache.Bytes) return false;
  if (cacheUsed + nodes.byteLength > NodeCache.Bytes) {
    cacheEra++;
    cacheUsed = 0;
  }
  tree.address = offsetBy(curveCore().curveCacheAddress(), cacheUsed);
  tree.era = cacheEra;
  cacheUsed += nodes.byteLength;
  heap().f64.set(nodes, tree.address >> 3);
  return true;
}

/** Lends the core a tree's nodes. It leaves the scratch area free. */
export function withNodes<T>(tree: CurveTree, use: (address: Address) => T): T {
  return tree.era === cacheEra || cache(tree) ? use(tree.address) : withDoubles(compile(tree), use);
}

/** Runs `work`, which calls `f` many times. A curve too large for the cache is copied to the core only once for it. */
export function whileInCore<T>(f: object, work: () => T): T {
  const tree = trees.get(f);
  if (!tree || tree.era === cacheEra || cache(tree)) return work();
  return withDoubles(compile(tree), (address) => {
    tree.address = address;
    tree.era = cacheEra;
    try {
      return work();
    } finally {
      tree.era = 0;
    }
  });
}

/** Checks t, and clamps it to [0, 1]. */
function time(t: number): number {
  if (typeof t === 'number' && t >= 0 && t <= 1) return t;
  return finite(t, "a curve's t") < 0 ? 0 : 1;
}

function uncachedValue(tree: CurveTree, t: number): number {
  return withNodes(tree, (address) => curveCore().curveValue(address, t));
}

/** A number that shapes a curve. The bound keeps results within the range of floats. */
export function parameter(value: unknown, name: string, least = -1e9): number {
  return finite(value, name, least, 1e9);
}

export function makeCurve(op: Op | NodeKind, numbers: readonly number[] = [], ...curves: Curve[]): Curve {
  const parts = curves.map(treeOf);
  const kind = typeof op === 'number' ? { op } : op;
  const tree: CurveTree = {
    kind,
    numbers,
    parts,
    nodes: 1,
    depth: 0,
    address: NO_ADDRESS,
    era: 0,
    handle: NO_HANDLE,
  };
  for (const part of parts) {
    tree.nodes += part.nodes;
    tree.depth = Math.max(tree.depth, part.depth + 1);
  }
  if (tree.depth > MAX_DEPTH) throw outOfRange("a curve's nesting", `at most ${MAX_DEPTH} deep`, tree.depth);
  if (tree.nodes > MAX_NODES) {
    throw outOfRange("a curve's size", `at most ${MAX_NODES} nodes, with shared parts expanded`, tree.nodes);
  }
  // Adding 0 turns -0 into 0.
  const curve = (t: number) =>
    (tree.era === cacheEra ? curveCore().curveValue(tree.address, time(t)) : uncachedValue(tree, time(t))) +
    0;
  curve.velocity = (t: number) =>
    time(t) === t ? withNodes(tree, (nodes) => curveCore().curveSlope(nodes, t)) + 0 : 0;
  // Without this, MobX would swap a curve in its state for a wrapper that has no `velocity` or `duration`.
  Object.defineProperty(curve, 'isMobxAction', { value: true });
  // See runtime/copies.ts.
  Object.defineProperty(curve, 'madeByTweenwarp', { value: 'curve' });
  trees.set(curve, tree);
  return curve;
}
