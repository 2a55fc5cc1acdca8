#pragma once

#include "warp/sine.hpp"
#include "warp/tiles.hpp"

namespace tw {

// Tiles go in and out by turns, like the squares of a chessboard.
struct JumpTiles {
  struct Params {
    double amplitude;
  };
  TW_KERNEL(jumpTiles, amplitude);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const auto height = static_cast<float>(params.amplitude * warp.weight * sineOf(warp.angle));
    for (int quad = 0; quad < batch.quads; ++quad) {
      const Tile tile = tileAt(batch.first + quad, batch.extent);
      const bool odd = (tile.column + tile.row) % 2 != 0;
      batch.z[quad] += batch.gain[quad] * (odd ? -height : height);
    }
  }
};

}  // namespace tw
