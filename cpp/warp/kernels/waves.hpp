#pragma once

#include "warp/wave.hpp"

namespace tw {

// Waves bend the vertical lines, the horizontal ones, or both.
struct Waves {
  struct Params {
    double amplitude, wavelength;
    Switch vertical, horizontal;
  };
  TW_KERNEL(waves, amplitude, wavelength, vertical, horizontal);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const Wave wave(warp, params.amplitude, params.wavelength);
    wave.addCrosswise(batch, static_cast<bool>(params.vertical), static_cast<bool>(params.horizontal));
  }
};

}  // namespace tw
