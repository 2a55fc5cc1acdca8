#pragma once

#include "warp/tiles.hpp"

namespace tw {

// A soft front crosses the grid, and shrinks each tile that it passes.
struct FadeOutTiles {
  struct Params {
    // The front's direction. The sizes of the two add up to 1.
    double across, up;
  };
  TW_KERNEL(fadeOutTiles, across, up);
  static constexpr KernelTraits kTraits{};
  // The depth of the front, as a share of its way.
  static constexpr double kSoftness = 0.5;

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const Extent& extent = batch.extent;
    for (int quad = 0; quad < batch.quads; ++quad) {
      const Tile tile = tileAt(batch.first + quad, extent);
      const double along = 0.5 + params.across * ((tile.column + 0.5) / extent.columns - 0.5) +
                           params.up * ((tile.row + 0.5) / extent.rows - 0.5);
      const double gone = smoothStep((warp.progress * (1 + kSoftness) - along) / kSoftness);
      if (gone > 0) shrinkTile(batch, quad, 1 - gone);
    }
  }
};

}  // namespace tw
