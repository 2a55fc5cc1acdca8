#pragma once

#include "warp/wave.hpp"

namespace tw {

// Each of x and y is moved by a wave that runs along it, or with `cross` along the other.
struct Liquid {
  struct Params {
    double amplitude, wavelength;
    Switch cross;
  };
  TW_KERNEL(liquid, amplitude, wavelength, cross);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const Wave wave(warp, params.amplitude, params.wavelength);
    if (params.cross) {
      wave.addCrosswise(batch, true, true);
    } else {
      wave.addAlongAxis(batch, batch.x, batch.x, Wave::Axis::kAcross);
      wave.addAlongAxis(batch, batch.y, batch.y, Wave::Axis::kUp);
    }
  }
};

}  // namespace tw
