// Works out the goal of a value step that has keys.
#pragma once

#include "timing/layer.hpp"
#include "value/value_state.hpp"

namespace tw {

// Writes the goal for each of the layer's lanes, one component after another. `encode` is encodeValue,
// which lies in another part of the core.
using SampleGoal = void(const Layer& layer, const TimeNode& node, const Times& times,
                        decltype(encodeValue)* encode, double* goal);

// It is volatile so that calls stay indirect, which keeps the function in its own part of the core.
// NOLINTNEXTLINE(bugprone-dynamic-static-initializers): its value is an address
extern SampleGoal* const volatile kSampleGoal;

}  // namespace tw
