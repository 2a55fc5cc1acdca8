// Arguments: amplitude.
#include "warp/loops.hpp"
#include "warp/tiles.hpp"

namespace tw {
namespace {

const WarpKernel jumpTiles(kernelId("jumpTiles"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const auto height = static_cast<float>(warp[0] * warp.weight * sineOf(warp.angle));
  for (int quad = 0; quad < batch.quads; ++quad) {
    const Tile tile = tileAt(batch.first + quad, batch.extent);
    batch.z[quad] += batch.gain[quad] * ((tile.column + tile.row) & 1 ? -height : height);
  }
});

}  // namespace
}  // namespace tw
