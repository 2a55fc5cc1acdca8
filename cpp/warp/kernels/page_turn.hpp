#pragma once

#include "warp/sine.hpp"

namespace tw {

// The page wraps a cone whose tip lies below its left edge, and the whole turns about that edge.
struct PageTurn {
  struct Params {};
  TW_KERNEL(pageTurn);
  static constexpr KernelTraits kTraits{};

  static void wrapCone(double progress, const VertexBatch& batch) {
    const Extent& extent = batch.extent;
    const double late = max(0.0, progress - 0.25);
    // Cocos2d's path for the tip, which is in pixels of a page 320 high.
    const F4 tip = splat<F4>(extent.bottom - (100 + 500 * late * late) * extent.height / 320);
    const F4 left = splat<F4>(extent.left);
    const double opening = max(sqrt(progress), 1 - 2 * progress) / 2;
    const F4 sine = splat<F4>(sineOf(opening));
    const F4 cosine = splat<F4>(sineOf(opening + 0.5));
    for (int quad = 0; quad < batch.quads; ++quad) {
      const F4 across = batch.x[quad] - left;
      const F4 up = batch.y[quad] - tip;
      const F4 slant = sqrt(across * across + up * up);
      const F4 around = arcTangent(across, up) / (sine * static_cast<float>(kPi));
      const F4 radius = slant * sine;
      const F4 rise = radius * versinePi(around);
      batch.x[quad] = left + radius * quickSinPi(around);
      batch.y[quad] = slant + tip - rise * sine;
      batch.z[quad] += rise * cosine;
    }
  }

  static void apply(const Params& /*params*/, const ActiveWarp& warp, const VertexBatch& batch) {
    // At the end the cone has opened flat; skipping it keeps its rounding out of the state that is held.
    if (warp.progress < 1) wrapCone(warp.progress, batch);
    turnPoints(batch.x, batch.z, batch.quads, warp.progress, batch.extent.left, batch.extent.depth);
  }
};

}  // namespace tw
