// Applies layers that share a program to one pose each, in doubles. It runs one loop for each step over all
// of them, and reads their rows in place. LayerWalk does the same, and everything else, for one layer at a
// time.
#pragma once

#include "pose/pose_kernel.hpp"
#include "timing/layer.hpp"

namespace tw {

// A longer program is better walked, which passes over the steps that are at rest.
constexpr uint32_t kMostPlainNodes = 16;

// Whether it is a layer of one instance, whose few steps act by their times and amounts alone.
TW_INLINE bool isPlain(const Layer& layer) {
  const Program& program = layer.track->program();
  return layer.count == 1 && !layer.anyMuted && !layer.skipFinite && !layer.playCache.size() &&
         !program.accumulates && !program.deferred && program.spreadIndex == 0 &&
         program.nodes.size() <= kMostPlainNodes;
}

struct PlainLayer {
  const Layer* layer;
  const Row* row;
  Pose<double>* pose;
  Shear<double>* shear;
  // The track's.
  double time;
};

// There are from 1 to ExactRun::kMostPoses layers, all plain and of one program. Weights are left to the
// caller.
void applyPlainLayers(const PlainLayer* layers, int count);

}  // namespace tw
