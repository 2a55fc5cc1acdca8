// splitRows and splitColumns. Arguments: whether it is splitColumns.
#include "warp/tiles.hpp"

namespace tw {
namespace {

const WarpKernel split(kernelId("split"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const bool upright = warp[0] != 0;
  const auto slide = static_cast<float>(warp.progress * (upright ? batch.extent.height : batch.extent.width));
  for (int quad = 0; quad < batch.quads; ++quad) {
    const Tile tile = tileAt(batch.first + quad, batch.extent);
    (upright ? batch.y : batch.x)[quad] += (upright ? tile.column : tile.row) & 1 ? slide : -slide;
  }
});

}  // namespace
}  // namespace tw
