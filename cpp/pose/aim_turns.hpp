// An orbit after a lookAt would turn the looker away from its subject, so the aim allows for such turns.
#pragma once

#include "math/quaternion.hpp"
#include "timing/layer.hpp"

namespace tw {

// The index after the last relative step that changes the orientation; 0 if there is none.
uint32_t relativeTurnsEnd(const Program& program);

// How far the steps from node `first` on turn one lane in its parent's space. Turns about its own axes do not
// count. The lane is counted from `layer.first`.
Quat<double> parentSpaceTurn(const Layer& layer, int lane, uint32_t first, double time);

// The same for a whole layer, which may be a summary, at this time and weight. The lane is counted in the
// stack. It is a volatile pointer so that calls stay indirect, which keeps the function in its own part of
// the core. NOLINTNEXTLINE(bugprone-dynamic-static-initializers): its value is an address
extern Quat<double> (*const volatile kTurnOfLayer)(const Layer& layer, int lane, double time, double weight);

}  // namespace tw
