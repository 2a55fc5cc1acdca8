// Arguments: seed.
#include "warp/tiles.hpp"

namespace tw {
namespace {

const WarpKernel turnOffTiles(kernelId("turnOffTiles"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const double collapsed = floor(warp.progress * (batch.extent.columns * batch.extent.rows));
  for (int quad = 0; quad < batch.quads; ++quad) {
    const int place = placeOf(batch.first + quad, batch.extent, static_cast<uint32_t>(warp[0]));
    if (place < collapsed) shrinkTile(batch, quad, 0);
  }
});

}  // namespace
}  // namespace tw
