// waves3d, and wavesTiles, whose tiles follow their bottom-left corners. Arguments: amplitude, wavelength,
// whether by tile.
#include "warp/loops.hpp"

namespace tw {
namespace {

const WarpKernel waves3d(kernelId("waves3d"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const bool byTile = warp[2] != 0;
  F4 diagonal[kBatchQuads];
  for (int quad = 0; quad < batch.quads; ++quad) {
    const F4 sum = batch.x[quad] + batch.y[quad];
    diagonal[quad] = byTile ? __builtin_shufflevector(sum, sum, 0, 0, 0, 0) : sum;
  }
  addWave(warp, batch.z, diagonal, batch.extent.left + batch.extent.bottom, batch.gain, batch.quads);
});

}  // namespace
}  // namespace tw
