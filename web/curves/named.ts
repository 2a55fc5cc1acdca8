// Ready-made combinations.
import { families, linear } from './families.js';
import { AffineField, Op } from './generated.js';
import { makeCurve, treeOf } from './tree.js';
import type { Curve } from './types.js';

/** Counts a combination as one node, since users do not see its parts. */
function asLeaf(curve: Curve): Curve {
  Object.assign(treeOf(curve), { nodes: 1, depth: 0 });
  return curve;
}

function product(a: Curve, b: Curve): Curve {
  return asLeaf(makeCurve(Op.Multiply, [], a, b));
}

/** offset + f(t) / divisor, or the same of f(1 − t). */
export function affineCurve(f: Curve, offset: number, divisor: number, reversed = false): Curve {
  const numbers: number[] = [];
  numbers[AffineField.Offset] = offset;
  numbers[AffineField.Divisor] = divisor;
  numbers[AffineField.Reversed] = Number(reversed);
  return makeCurve(Op.Affine, numbers, f);
}

/** 1 − t. */
export const falling = /* @__PURE__ */ asLeaf(/* @__PURE__ */ affineCurve(linear, 1, -1));

export const named = /* @__PURE__ */ (() => {
  const arch2 = product(linear, falling);
  return {
    /** t. */
    linear,
    /** 3t² − 2t³. */
    smoothStep: asLeaf(makeCurve(Op.Crossfade, [], families.quad.in, families.quad.out)),
    /** t(1 − t). The arches are low: `normalize` lifts one to 1. */
    arch2,
    /** t²(1 − t). */
    smoothStartArch3: product(arch2, linear),
    /** t(1 − t)². */
    smoothStopArch3: product(arch2, falling),
    /** t²(1 − t)². */
    smoothStepArch4: asLeaf(makeCurve(Op.Compose, [], families.quad.in, arch2)),
    /** t³(1 − t)³. */
    bellCurve6: asLeaf(makeCurve(Op.Compose, [], families.cubic.in, arch2)),
  };
})();
