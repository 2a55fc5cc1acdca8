#pragma once

#include "warp/sine.hpp"

namespace tw {

// A twist about the centre, by `angle` radians at the distance `radius`.
struct Twirl {
  struct Params {
    double radius, angle;
  };
  TW_KERNEL(twirl, radius, angle);
  static constexpr KernelTraits kTraits{.hasLiveInputs = true};

  static void apply(const Params& params, const ActiveWarp& warp, const VertexBatch& batch) {
    const auto halfTurnsPerUnit =
        static_cast<float>(warp.weight * params.angle * sineOf(warp.angle) / (kPi * params.radius));
    const WarpCenter center(warp, batch.extent);
    for (int quad = 0; quad < batch.quads; ++quad) {
      const F4 across = batch.x[quad] - center.x;
      const F4 up = batch.y[quad] - center.y;
      const F4 angle = sqrt(across * across + up * up) * (batch.gain[quad] * halfTurnsPerUnit);
      const F4 sine = quickSinPi(angle);
      const F4 versine = versinePi(angle);
      // Adding the change leaves a pinned vertex exactly where it is.
      batch.x[quad] -= across * versine + up * sine;
      batch.y[quad] += across * sine - up * versine;
    }
  }
};

}  // namespace tw
