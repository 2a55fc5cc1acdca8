// Applies one layer's steps to a value's state.
#pragma once

#include "timing/layer.hpp"
#include "value/value_state.hpp"

namespace tw {

// Encodes the goals of the layer's steps into its play cache. False if memory runs out.
bool prepareValueLayer(Layer& layer, ValueKind kind);

// Applies the layer, as last latched, to a state; or to an effect, if `layout` counts the extra component
// too.
void applyValueLayer(const Layer& layer, ValueLayout layout, double* state);
// The part of that which adds the offsets of a chase to its goals.
void addOffsets(const Layer& layer, ValueLayout layout, double* state);

// Where the shifts of its goals lie in its play cache, or 0 if they have none.
inline size_t shiftsAt(const Layer& layer) {
  return static_cast<size_t>(layer.playCache[layer.track->row->nodeCount()]);
}

// Adds `shift` to one number of all its goals; `at` is that number's place in a state. Without the memory for
// that, the goals stay as they are.
void shiftGoals(Layer& layer, ValueLayout layout, int at, double shift);

}  // namespace tw
