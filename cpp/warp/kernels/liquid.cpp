// Arguments: amplitude, wavelength, cross.
#include "warp/loops.hpp"

namespace tw {
namespace {

const WarpKernel liquid(kernelId("liquid"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  if (warp[2] != 0) return addCrossWaves(warp, batch, true, true);
  addAxisWave(warp, batch, batch.x, batch.x, kAcross);
  addAxisWave(warp, batch, batch.y, batch.y, kUp);
});

}  // namespace
}  // namespace tw
