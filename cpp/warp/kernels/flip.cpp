// flipX and flipY. Arguments: whether it is flipY.
#include "warp/loops.hpp"

namespace tw {
namespace {

const WarpKernel flip(kernelId("flip"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const Extent& extent = batch.extent;
  const bool upright = warp[0] != 0;
  const double middle = upright ? extent.bottom + extent.height / 2 : extent.left + extent.width / 2;
  turn(upright ? batch.y : batch.x, batch.z, batch.quads, warp.progress, middle, extent.depth);
});

}  // namespace
}  // namespace tw
