// From a track's time to the warps that are in force.
#pragma once

#include "timing/track.hpp"
#include "warp/warp_kernel.hpp"

namespace tw {

// How a warp leaves rest. The first three are an effect's `smooth`.
enum class WarpMode { kFade, kNone, kPhase, kTransition };

// A `fade` that stands for a quarter of the step's duration.
constexpr double kDefaultFade = -1;

// The params that every warp starts with. Its kernel's own follow them.
struct CommonWarpParams {
  double mode;  // a WarpMode
  double fade;  // in milliseconds
  double waves;
  double pins;  // a set of PinnedEdge
  double centerX, centerY;

  static const CommonWarpParams& of(const TimeNode& node) { return paramsAs<CommonWarpParams>(node.params); }
};

// The animator's time, and the target's own timing: it sees (time + lead) / stretch.
struct WarpTiming {
  double now, lead, stretch;
};

// Writes them in the order of the steps, leaving out those that would change nothing, and returns their
// number. `warps` must have room for one for each step.
int collectActiveWarps(const Track& track, const WarpTiming& timing, ActiveWarp* warps);

}  // namespace tw
