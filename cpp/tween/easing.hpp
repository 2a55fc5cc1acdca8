// Tween.js's easing functions.
#pragma once

#include "curve/families.hpp"

namespace tw {

// An easing's code is its Family times kEasingsPerFamily, plus its Mode. The linear one takes a code that no
// mode has.
constexpr int kEasingsPerFamily = 4;
constexpr int kLinearEasing = kEasingsPerFamily - 1;

constexpr Family familyOf(unsigned easing) { return static_cast<Family>(easing / kEasingsPerFamily); }
constexpr Mode modeOf(unsigned easing) { return static_cast<Mode>(easing % kEasingsPerFamily); }

// `exponent` is for Family::Power. `t` may lie outside [0, 1].
double tweenEasing(int easing, double t, double exponent = 0);

}  // namespace tw
