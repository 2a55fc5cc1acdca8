#pragma once

#include "warp/wave.hpp"

namespace tw {

// Rings spread from the centre, and die away toward `radius`.
struct Ripple {
  struct Params {
    double amplitude, wavelength, radius;
  };
  TW_KERNEL(ripple, amplitude, wavelength, radius);
  static constexpr KernelTraits kTraits{.hasLiveInputs = true};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const F4 radius = splat<F4>(params.radius);
    const F4 perRadius = 1 / radius;
    const WarpCenter center(warp, batch.extent);
    F4 inside[kBatchQuads], gain[kBatchQuads];
    for (int quad = 0; quad < batch.quads; ++quad) {
      inside[quad] = max(radius - center.distanceTo(batch.x[quad], batch.y[quad]), F4{});
      const F4 share = inside[quad] * perRadius;
      gain[quad] = share * share * batch.gain[quad];
    }
    Wave(warp, params.amplitude, params.wavelength).add(batch.z, inside, 0, gain, batch.quads);
  }
};

}  // namespace tw
