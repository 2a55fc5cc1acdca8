#pragma once

#include "math/exponential.hpp"
#include "warp/warp_kernel.hpp"

namespace tw {

// A bulge about the centre.
struct Lens {
  struct Params {
    double radius, strength;
    Switch concave;
  };
  TW_KERNEL(lens, radius, strength, concave);
  static constexpr KernelTraits kTraits{.hasLiveInputs = true};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const F4 radius = splat<F4>(params.radius);
    const F4 strength = splat<F4>(params.strength);
    const double peak = warp.weight * params.radius * params.strength;
    const F4 height = splat<F4>(params.concave ? -peak : peak);
    const WarpCenter center(warp, batch.extent);
    for (int quad = 0; quad < batch.quads; ++quad) {
      const F4 inside = radius - center.distanceTo(batch.x[quad], batch.y[quad]);
      batch.z[quad] += height * batch.gain[quad] * power(inside / radius, strength);
    }
  }
};

}  // namespace tw
