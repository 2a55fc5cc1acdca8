#pragma once

#include "warp/tiles.hpp"

namespace tw {

// Tiles collapse one by one, in a seeded order.
struct TurnOffTiles {
  struct Params {
    double seed;
  };
  TW_KERNEL(turnOffTiles, seed);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const double collapsed = floor(warp.progress * (batch.extent.columns * batch.extent.rows));
    for (int quad = 0; quad < batch.quads; ++quad) {
      const int place = placeOf(batch.first + quad, batch.extent, static_cast<uint32_t>(params.seed));
      if (place < collapsed) shrinkTile(batch, quad, 0);
    }
  }
};

}  // namespace tw
