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

export interface Shape {
  /** The op, with a family and a mode in the next two bytes. */
  readonly code: number;
  readonly numbers: readonly number[];
  readonly parts: readonly Shape[];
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

const shapes = /* @__PURE__ */ new WeakMap<object, Shape>();
let cacheEra = 1;
let cacheUsed = 0;

export function shapeOf(curve: Curve): Shape {
  return shapes.get(curve) as Shape;
}

export function isCurve(value: unknown): value is Curve {
  return shapes.has(value as object);
}

/** Lays a shape out as cpp/curve/node.hpp reads it. */
export function compile(root: Shape): Float64Array {
  if (root.compiled) return root.compiled;
  const places = new Map<Shape, number>();
  let size = 0;
  const place = (shape: Shape): void => {
    if (places.has(shape)) return;
    places.set(shape, size);
    size += HEADER_DOUBLES + shape.numbers.length;
    shape.parts.forEach(place);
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
 * curves can grow wasm memory, and none has to be freed. False if the shape is too large for it.
 */
function cache(shape: Shape): boolean {
  const nodes = compile(shape);
  if (nodes.byteLength > CACHE_BYTES) return false;
  if (cacheUsed + nodes.byteLength > CACHE_BYTES) {
    cacheEra++;
    cacheUsed = 0;
  }
  shape.address = offsetBy(curveCore().curveCacheAddress(), cacheUsed);
  shape.era = cacheEra;
  cacheUsed += nodes.byteLength;
  heap().f64.set(nodes, shape.address >> 3);
  return true;
}

/** Lends the core a shape's nodes. It leaves the scratch area free. */
export function withNodes<T>(shape: Shape, use: (address: Address) => T): T {
  return shape.era === cacheEra || cache(shape) ? use(shape.address) : withDoubles(compile(shape), use);
}

function time(t: number): number {
  return typeof t === 'number' && t >= 0 && t <= 1 ? t : finite(t, "a curve's t") < 0 ? 0 : 1;
}

function uncachedValue(shape: Shape, t: number): number {
  return withNodes(shape, (address) => curveCore().curveValue(address, t));
}

/** A number that shapes a curve. The bound keeps results within the range of floats. */
export function parameter(value: unknown, name: string, least = -1e9): number {
  return finite(value, name, least, 1e9);
}

export function makeCurve(code: number, numbers: readonly number[] = [], ...curves: Curve[]): Curve {
  const parts = curves.map(shapeOf);
  const shape: Shape = {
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
    shape.nodes += part.nodes;
    shape.depth = Math.max(shape.depth, part.depth + 1);
  }
  if (shape.depth > MAX_DEPTH)
    throw outOfRange("a curve's nesting", `at most ${MAX_DEPTH} deep`, shape.depth);
  if (shape.nodes > MAX_NODES) {
    throw outOfRange("a curve's size", `at most ${MAX_NODES} nodes, with shared parts expanded`, shape.nodes);
  }
  // Adding 0 turns -0 into 0.
  const curve = (t: number) =>
    (shape.era === cacheEra
      ? curveCore().curveValue(shape.address, time(t))
      : uncachedValue(shape, time(t))) + 0;
  curve.velocity = (t: number) =>
    time(t) === t ? withNodes(shape, (nodes) => curveCore().curveSlope(nodes, t)) + 0 : 0;
  shapes.set(curve, shape);
  return curve;
}
