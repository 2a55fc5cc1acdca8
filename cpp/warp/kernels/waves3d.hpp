#pragma once

#include "warp/wave.hpp"

namespace tw {

// waves3d and wavesTiles: a diagonal wave, out of the plane.
struct Waves3d {
  struct Params {
    double amplitude, wavelength;
    Switch byTile;  // a tile follows its bottom-left corner
  };
  TW_KERNEL(waves3d, amplitude, wavelength, byTile);
  static constexpr KernelTraits kTraits{};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    F4 diagonal[kBatchQuads];
    for (int quad = 0; quad < batch.quads; ++quad) {
      const F4 sum = batch.x[quad] + batch.y[quad];
      diagonal[quad] = params.byTile ? __builtin_shufflevector(sum, sum, 0, 0, 0, 0) : sum;
    }
    const Wave wave(warp, params.amplitude, params.wavelength);
    wave.add(batch.z, diagonal, batch.extent.left + batch.extent.bottom, batch.gain, batch.quads);
  }
};

}  // namespace tw
