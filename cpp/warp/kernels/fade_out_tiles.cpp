// Arguments: the front's direction across and up, whose sizes add up to 1.
#include "warp/tiles.hpp"

namespace tw {
namespace {

// The depth of the front, as a share of its way.
constexpr double kSoftness = 0.5;

const WarpKernel fadeOutTiles(kernelId("fadeOutTiles"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const Extent& extent = batch.extent;
  for (int quad = 0; quad < batch.quads; ++quad) {
    const Tile tile = tileAt(batch.first + quad, extent);
    const double along = 0.5 + warp[0] * ((tile.column + 0.5) / extent.columns - 0.5) +
                         warp[1] * ((tile.row + 0.5) / extent.rows - 0.5);
    const double gone = smoothStep((warp.progress * (1 + kSoftness) - along) / kSoftness);
    if (gone > 0) shrinkTile(batch, quad, 1 - gone);
  }
});

}  // namespace
}  // namespace tw
