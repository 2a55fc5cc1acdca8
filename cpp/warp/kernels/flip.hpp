#pragma once

#include "warp/sine.hpp"

namespace tw {

// flipX and flipY: a half turn about a centre line.
struct Flip {
  struct Params {
    Switch movesY;
  };
  TW_KERNEL(flip, movesY);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const Extent& extent = batch.extent;
    const double middle = params.movesY ? extent.bottom + extent.height / 2 : extent.left + extent.width / 2;
    turnPoints(params.movesY ? batch.y : batch.x, batch.z, batch.quads, warp.progress, middle, extent.depth);
  }
};

}  // namespace tw
