// Arguments: amplitude, wavelength, radius.
#include "warp/loops.hpp"

namespace tw {
namespace {

const WarpKernel ripple(kernelId("ripple"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const F4 radius = splat<F4>(warp[2]);
  const F4 perRadius = 1 / radius;
  const F4* pinned = batch.gain;
  F4 inside[kBatchQuads], gain[kBatchQuads];
  measureDistances(warp, batch, inside);
  for (int quad = 0, quads = batch.quads; quad < quads; ++quad) {
    inside[quad] = max(radius - inside[quad], F4{});
    const F4 share = inside[quad] * perRadius;
    gain[quad] = share * share * pinned[quad];
  }
  addWave(warp, batch.z, inside, 0, gain, batch.quads);
});

}  // namespace
}  // namespace tw
