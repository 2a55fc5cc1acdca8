// Arguments: radius, angle.
#include "warp/loops.hpp"

namespace tw {
namespace {

const WarpKernel twirl(kernelId("twirl"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const auto rate = static_cast<float>(warp.weight * warp[1] * sineOf(warp.angle) / (kPi * warp[0]));
  const F4 centerX = splat<F4>(batch.extent.left + warp.centerX);
  const F4 centerY = splat<F4>(batch.extent.bottom + warp.centerY);
  F4 angles[kBatchQuads], sines[kBatchQuads], cosines[kBatchQuads];
  measureDistances(warp, batch, angles);
  for (int quad = 0; quad < batch.quads; ++quad) angles[quad] *= batch.gain[quad] * rate;
  sinesAndCosines(angles, batch.quads, sines, cosines);
  for (int quad = 0; quad < batch.quads; ++quad) {
    const F4 across = batch.x[quad] - centerX;
    const F4 up = batch.y[quad] - centerY;
    // Adding the change leaves a pinned vertex exactly where it is.
    const F4 shortfall = cosines[quad] - 1;
    batch.x[quad] += across * shortfall - up * sines[quad];
    batch.y[quad] += up * shortfall + across * sines[quad];
  }
});

}  // namespace
}  // namespace tw
