// Applies a pose step whose amount comes from keys.
#pragma once

#include "pose/plain_layers.hpp"

namespace tw {

struct KeyedPoses {
  // To one pose each of up to ExactRun::kMostPoses layers that share a program, in doubles. `lane` counts
  // from a layer's first.
  void (*exact)(const TimeNode& node, const PlainLayer* layers, const double* progress, int count, int lane);
  void (*many)(const Layer& layer, const TimeNode& node, const Times& times, const Poses& poses);
};

// It is volatile so that calls stay indirect, which keeps the functions in their own part of the core.
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): its value is an address
extern const KeyedPoses* const volatile kKeyedPoses;

}  // namespace tw
