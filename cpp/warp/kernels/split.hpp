#pragma once

#include "warp/tiles.hpp"

namespace tw {

// splitRows and splitColumns: strips slide out, each the other way from its neighbours.
struct Split {
  struct Params {
    Switch byColumn;
  };
  TW_KERNEL(split, byColumn);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    F4* along = params.byColumn ? batch.y : batch.x;
    const double length = params.byColumn ? batch.extent.height : batch.extent.width;
    const auto slide = static_cast<float>(warp.progress * length);
    for (int quad = 0; quad < batch.quads; ++quad) {
      const Tile tile = tileAt(batch.first + quad, batch.extent);
      const int strip = params.byColumn ? tile.column : tile.row;
      along[quad] += strip % 2 != 0 ? slide : -slide;
    }
  }
};

}  // namespace tw
