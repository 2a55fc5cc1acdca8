// shaky, shakyTiles and shatteredTiles. Arguments: range, shakeZ, seed, rate, whether tiles come apart.
#include "warp/tiles.hpp"

namespace tw {
namespace {

const WarpKernel shaky(kernelId("shaky"), [](const ActiveWarp& warp, const VertexBatch& batch) {
  const auto tick = static_cast<uint32_t>(static_cast<int64_t>(min(0x1p62, warp.time * warp[3] / 1000)));
  const uint32_t key = (static_cast<uint32_t>(warp[2]) + 1) * 0x9e3779b9U + tick * 0x632be5abU;
  const F4 range = splat<F4>(warp[0] * warp.weight / 0x1p31);
  const F4 fineness = splat<F4>(65521 / max(batch.extent.width, batch.extent.height));
  // Adding 1.5 * 2^23 rounds to a whole number, which is left in the low bits.
  const auto rounded = [=](F4 length) { return __builtin_bit_cast(U4, length * fineness + 12582912.0F); };
  F4* const axes[] = {batch.x, batch.y, batch.z};
  const int axisCount = warp[1] != 0 ? 3 : 2;
  for (int quad = 0; quad < batch.quads; ++quad) {
    // A vertex is known by its place at rest, so that tiles and the seams of a geometry stay joined.
    U4 bits = rounded(batch.restX[quad]) * 0x2c1b3c6dU + rounded(batch.restY[quad]) * 0x297a2d39U +
              rounded(batch.restZ[quad]) + (warp[4] != 0 ? (batch.first + quad) * 0x68e31da5U : 0);
    for (int axis = 0; axis < axisCount; ++axis) {
      bits = scramble(bits + key);
      axes[axis][quad] +=
          __builtin_convertvector(__builtin_bit_cast(I4, bits), F4) * range * batch.gain[quad];
    }
  }
});

}  // namespace
}  // namespace tw
