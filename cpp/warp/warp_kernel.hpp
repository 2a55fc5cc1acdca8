// What a warp's kernel is given. A kernel is a struct with `Params` and a static `apply`, in a file of its
// own under kernels/, and is named in kernels/list.hpp.
#pragma once

#include "math/lanes.hpp"
#include "timing/kernel.hpp"

namespace tw {

// Vertices are warped in batches of this many fours, which stay in the first-level cache.
constexpr int kBatchQuads = 256;

// The rest shape's box, in the axes of its own plane: x to the right, y up, z toward the viewer.
struct Extent {
  double left, bottom, depth, width, height;
  double columns, rows;  // of tiles
};

// Consecutive vertices, four to a quad. On a tiled grid a quad is one tile.
struct VertexBatch {
  F4 *x, *y, *z;
  const F4 *restX, *restY, *restZ;
  const F4* gain;  // 0 on a pinned edge, rising to 1 away from it
  int first;       // the number of its first quad
  int quads;
  const Extent& extent;
  // The vertices still lie as lattice.hpp has laid them.
  bool isLattice;
};

// One warp as it stands at one moment. TypeScript may adjust its weight and its centre before it is applied.
struct ActiveWarp {
  double step;  // its place among its program's steps
  double progress;
  double weight;            // the strength of an effect; a transition's has gone into its progress
  double centerX, centerY;  // from the bottom-left corner
  double angle;             // how far a wave has swung, in half turns from 0 to 2
  double opening;           // the factor on a wave's phase in space
  double time;
  KernelId kernel;
  const Param* params;  // the kernel's own
  int pins;             // a set of PinnedEdge
};

enum PinnedEdge { kPinLeft = 1, kPinRight = 2, kPinBottom = 4, kPinTop = 8 };
constexpr int kPinSets = 16;

// A warp's centre, in the coordinates of the vertices.
struct WarpCenter {
  WarpCenter(const ActiveWarp& warp, const Extent& extent)
      : x(splat<F4>(extent.left + warp.centerX)), y(splat<F4>(extent.bottom + warp.centerY)) {}

  TW_INLINE F4 distanceTo(F4 pointX, F4 pointY) const {
    const F4 across = pointX - x;
    const F4 up = pointY - y;
    return sqrt(across * across + up * up);
  }

  F4 x, y;
};

// Runs the warp's kernel.
void applyWarp(const ActiveWarp& warp, const VertexBatch& batch);

template <class L>
TW_INLINE L smoothStep(L x) {
  x = clamp01(x);
  return x * x * (Scalar<L>(3) - x - x);
}

}  // namespace tw
