// From a track's time to the warps that are in force.
#pragma once

#include "timing/track.hpp"
#include "timing/walk.hpp"
#include "warp/warp_kernel.hpp"

namespace tw {

// Appends them in the order written, leaving out those that would change nothing. False if memory ran out.
bool collectActiveWarps(const Track& track, double now, const Spread& spread, Buffer<ActiveWarp>& warps);

}  // namespace tw
