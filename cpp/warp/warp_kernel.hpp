// What a warp's kernel is given. To add a warp, define a static `WarpKernel` in a file of its own under
// kernels/.
#pragma once

#include "timing/row.hpp"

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
  int first, quads;
  const Extent& extent;
  // The vertices still lie as lattice.hpp has laid them.
  bool isLattice;
};

class WarpKernel;

// One warp as it stands at one moment. web/warps/warp-output.ts reads and adjusts the first five fields.
struct ActiveWarp {
  double step;  // its place among its program's steps
  double progress;
  double weight;            // an effect's w; a transition's weight has gone into its progress
  double centerX, centerY;  // from the bottom-left corner
  double angle;             // theta, in half turns from 0 to 2
  double opening;           // c, the factor on the spatial phase
  double time;
  const WarpKernel* kernel;  // null for a user's function
  const Param* params;
  int pins;

  // The builder's own arguments: its lengths, and then the rest.
  double operator[](int index) const { return params[index].value; }
};

class WarpKernel : public Kernel {
 public:
  using Apply = void (*)(const ActiveWarp& warp, const VertexBatch& batch);

  WarpKernel(uint32_t id, Apply function) : Kernel(id), apply(function) {}

  const Apply apply;
};

template <class L>
TW_INLINE L smoothStep(L x) {
  x = clamp01(x);
  return x * x * (Scalar<L>(3) - x - x);
}

}  // namespace tw
