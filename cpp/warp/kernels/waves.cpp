// Arguments: amplitude, wavelength, vertical, horizontal.
#include "warp/loops.hpp"

namespace tw {
namespace {

const WarpKernel waves(kernelId("waves"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  addCrossWaves(warp, batch, warp[2] != 0, warp[3] != 0);
});

}  // namespace
}  // namespace tw
