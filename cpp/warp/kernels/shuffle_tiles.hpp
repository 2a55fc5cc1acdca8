#pragma once

#include "warp/tiles.hpp"

namespace tw {

// Each tile slides to another's place.
struct ShuffleTiles {
  struct Params {
    double seed;
  };
  TW_KERNEL(shuffleTiles, seed);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const Extent& extent = batch.extent;
    for (int quad = 0; quad < batch.quads; ++quad) {
      const Tile from = tileAt(batch.first + quad, extent);
      const Tile to = tileAt(placeOf(batch.first + quad, extent, static_cast<uint32_t>(params.seed)), extent);
      batch.x[quad] += splat<F4>((to.column - from.column) * warp.progress * extent.width / extent.columns);
      batch.y[quad] += splat<F4>((to.row - from.row) * warp.progress * extent.height / extent.rows);
    }
  }
};

}  // namespace tw
