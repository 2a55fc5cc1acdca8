// The page wraps a cone whose tip lies below its left edge, and the whole turns about that edge.
#include "math/trig.hpp"
#include "warp/loops.hpp"

namespace tw {
namespace {

void wrapCone(double progress, const VertexBatch& batch) {
  const Extent& extent = batch.extent;
  const double late = max(0.0, progress - 0.25);
  const F4 tip = splat<F4>(extent.bottom - (100 + 500 * late * late) * extent.height / 320);
  const F4 left = splat<F4>(extent.left);
  const double opening = max(sqrt(progress), 1 - 2 * progress) / 2;
  const F4 sine = splat<F4>(sineOf(opening));
  const F4 cosine = splat<F4>(sineOf(opening + 0.5));
  F4 slants[kBatchQuads], angles[kBatchQuads], sines[kBatchQuads], cosines[kBatchQuads];
  for (int quad = 0; quad < batch.quads; ++quad) {
    const F4 across = batch.x[quad] - left;
    const F4 up = batch.y[quad] - tip;
    slants[quad] = sqrt(across * across + up * up);
    angles[quad] = arcTangent(across, up) / (sine * static_cast<float>(kPi));
  }
  sinesAndCosines(angles, batch.quads, sines, cosines);
  for (int quad = 0; quad < batch.quads; ++quad) {
    const F4 radius = slants[quad] * sine;
    const F4 rise = radius - radius * cosines[quad];
    batch.x[quad] = left + radius * sines[quad];
    batch.y[quad] = slants[quad] + tip - rise * sine;
    batch.z[quad] += rise * cosine;
  }
}

const WarpKernel pageTurn(kernelId("pageTurn"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  // At the end the cone has opened flat; skipping it keeps its rounding out of the state that is held.
  if (warp.progress < 1) wrapCone(warp.progress, batch);
  turn(batch.x, batch.z, batch.quads, warp.progress, batch.extent.left, batch.extent.depth);
});

}  // namespace
}  // namespace tw
