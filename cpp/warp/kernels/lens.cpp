// Arguments: radius, strength, concave.
#include "math/exponential.hpp"
#include "warp/loops.hpp"

namespace tw {
namespace {

const WarpKernel lens(kernelId("lens"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const F4 radius = splat<F4>(warp[0]);
  const F4 strength = splat<F4>(warp[1]);
  const F4 height = splat<F4>(warp.weight * warp[0] * warp[1] * (1 - 2 * warp[2]));
  F4 distances[kBatchQuads];
  measureDistances(warp, batch, distances);
  for (int quad = 0; quad < batch.quads; ++quad) {
    batch.z[quad] += height * batch.gain[quad] * power((radius - distances[quad]) / radius, strength);
  }
});

}  // namespace
}  // namespace tw
