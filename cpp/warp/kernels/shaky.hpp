#pragma once

#include "warp/sine.hpp"
#include "warp/tiles.hpp"

namespace tw {

// shaky, shakyTiles and shatteredTiles: seeded noise on each coordinate, renewed `rate` times a second.
struct Shaky {
  struct Params {
    double range, seed, rate;
    Switch shakeZ;
    Switch byTile;  // tiles come apart
  };
  TW_KERNEL(shaky, range, seed, rate, shakeZ, byTile);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const auto tick =
        static_cast<uint32_t>(static_cast<int64_t>(min(0x1p62, warp.time * params.rate / 1000)));
    // The odd factors here are arbitrary: they keep the inputs of the hash apart.
    const uint32_t key = (static_cast<uint32_t>(params.seed) + 1) * 0x9e3779b9U + tick * 0x632be5abU;
    const F4 rangePerUnit = splat<F4>(params.range * warp.weight / 0x1p31);
    const F4 fineness = splat<F4>(65521 / max(batch.extent.width, batch.extent.height));
    const auto rounded = [=](F4 length) {
      return __builtin_bit_cast(U4, length * fineness + kRoundsToLowBits);
    };
    F4* const axes[] = {batch.x, batch.y, batch.z};
    const int axisCount = params.shakeZ ? 3 : 2;
    for (int quad = 0; quad < batch.quads; ++quad) {
      // A vertex is known by its place at rest, so that tiles and the seams of a geometry stay joined.
      U4 bits = rounded(batch.restX[quad]) * 0x2c1b3c6dU + rounded(batch.restY[quad]) * 0x297a2d39U +
                rounded(batch.restZ[quad]);
      if (params.byTile) bits += (batch.first + quad) * 0x68e31da5U;
      for (int axis = 0; axis < axisCount; ++axis) {
        bits = scramble(bits + key);
        const F4 noise = __builtin_convertvector(__builtin_bit_cast(I4, bits), F4);
        axes[axis][quad] += noise * rangePerUnit * batch.gain[quad];
      }
    }
  }
};

}  // namespace tw
