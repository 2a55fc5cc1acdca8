// What `explain` is told of a stack, one layer at a time.
#pragma once

#include "timing/stack.hpp"

namespace tw {

struct LayerReport {
  // Describes the last of a stack's first `count` layers, for one lane. False if it has fewer.
  TW_INLINE bool describe(const Stack& stack, size_t count, int lane) {
    if (count > stack.layers().size()) return false;
    const Layer* layer = count ? stack.layers()[count - 1] : nullptr;
    trackId = layer && layer->track && !layer->settled() ? layer->track->id : 0;
    channels = layer ? layer->driven().at(lane) : 0;
    return true;
  }

  // 0 for finished work, and for changes from outside.
  double trackId;
  double channels;
  // After the layer: a State, a number, or red, green and blue.
  double state[16];
};

}  // namespace tw
