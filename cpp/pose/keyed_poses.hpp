// Applies a pose step whose amount comes from keys.
#pragma once

#include "pose/pose.hpp"
#include "timing/layer.hpp"

namespace tw {

struct KeyedPoses {
  // `lane` counts from the layer's first.
  void (*one)(const Layer& layer, const ProgramNode& node, const Poses& pose, int lane, double progress);
  void (*many)(const Layer& layer, const TimeNode& node, const Times& times, const Poses& poses);
};

// It is volatile so that calls stay indirect, which keeps the functions in their own part of the core.
extern const KeyedPoses* const volatile kKeyedPoses;

}  // namespace tw
