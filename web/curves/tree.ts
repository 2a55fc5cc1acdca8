// The description behind each curve, and its way into the core.
import { type Handle, NO_HANDLE } from '../runtime/handles.js';
import { MAX_DEPTH, MAX_NODES, finite, outOfRange } from '../runtime/checks.js';
import { type Address, NO_ADDRESS, heap, offsetBy, withDoubles } from '../runtime/memory.js';
import { curveCore } from './core.js';
import type { Curve } from './types.js';

/** As in cpp/curve/node.hpp. */
export const enum Op {
  Family,
  Linear,
  Table,
  Bezier,
  Steps,
  Points,
  Spring,
  Affine,
  Compose,
  Multiply,
  Mix,
  Crossfade,
  Join,
}

export interface CurveTree {
  /** The op, with a family and a mode in the next two bytes. */
  readonly code: number;
  readonly numbers: readonly number[];
  readonly parts: readonly CurveTree[];
  /** With shared parts expanded. */
  nodes: number;
  depth: number;
  compiled?: Float64Array;
  /** The place in the cache, valid while `era` is the cache's. */
  address: Address;
  era: number;
  /** The last handle in the core, which may have gone stale. */
  handle: Handle<'Curve'>;
}

const HEADER_DOUBLES = 2;
// As in cpp/bindings/curve.cpp.
const CACHE_BYTES = 256 * 1024;

const trees = /* @__PURE__ */ new WeakMap<object, CurveTree>();
let cacheEra = 1;
let cacheUsed = 0;

export function treeOf(curve: Curve): CurveTree {
  return trees.get(curve) as CurveTree;
}

export function isCurve(value: unknown): value is Curve {
  return trees.has(value as object);
}

/** Lays a tree out as cpp/curve/node.hpp reads it. */
export function compile(root: CurveTree): Float64Array {
  if (root.compiled) return root.compiled;
  const places = new Map<CurveTree, number>();
  let size = 0;
  const place = (tree: CurveTree): void => {
    if (places.has(tree)) return;
    places.set(tree, size);
    size += HEADER_DOUBLES + tree.numbers.length;
    tree.parts.forEach(place);
  };
  place(root);
  const doubles = new Float64Array(size);
  const words = new Int32Array(doubles.buffer);
  places.forEach((at, { code, numbers, parts }) => {
    words.set([code, numbers.length, ...parts.map((part) => (places.get(part) as number) - at)], at * 2);
    doubles.set(numbers, at + HEADER_DOUBLES);
  });
  return (root.compiled = doubles);
}

/**
 * Direct calls read their nodes from a fixed area, which starts afresh when it is full. So no number of
 * curves can grow wasm memory, and none has to be freed. False if the tree is too large for it.
 */
function cache(tree: CurveTree): boolean {
  const nodes = compile(tree);
  if (nodes.byteLength > CACHE_BYTES) return false;
  if (cacheUsed + nodes.byteLength > CACHE_BYTES) {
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

function time(t: number): number {
  return typeof t === 'number' && t >= 0 && t <= 1 ? t : finite(t, "a curve's t") < 0 ? 0 : 1;
}

function uncachedValue(tree: CurveTree, t: number): number {
  return withNodes(tree, (address) => curveCore().curveValue(address, t));
}

/** A number that shapes a curve. The bound keeps results within the range of floats. */
export function parameter(value: unknown, name: string, least = -1e9): number {
  return finite(value, name, least, 1e9);
}

export function makeCurve(code: number, numbers: readonly number[] = [], ...curves: Curve[]): Curve {
  const parts = curves.map(treeOf);
  const tree: CurveTree = {
    code,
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
  trees.set(curve, tree);
  return curve;
}
