// The easing families, for F4 and double. Each is given by its `in` form on [0, 1], and is exactly 0 at 0 and
// exactly 1 at 1; `out` and `inOut` are reflections of it.
#pragma once

#include "math/exponential.hpp"
#include "math/trig.hpp"

namespace tw {

constexpr double kLogOfTwo = 0.69314718055994531;

// The first four are the powers 2 to 5, in order.
enum class Family : uint8_t {
  Quad,
  Cubic,
  Quart,
  Quint,
  Sine,
  Expo,
  Circ,
  Bounce,
  Back,
  Elastic,
  Power,
  WholePower
};
enum class Mode : uint8_t { In, Out, InOut };

// For formulas whose rounding would miss the end.
template <class L>
TW_INLINE L endingAtOne(L t, L value) {
  return select(t == splat<L>(1), t, value);
}

template <class L>
TW_INLINE L sineIn(L t) {
  return endingAtOne(t, Scalar<L>(1) - cosPiNearZero(t * Scalar<L>(0.5)));
}

// Unlike 2^(10(t - 1)), this does not leap at the start.
template <class L>
TW_INLINE L expoIn(L t) {
  return (powerOfTwo(t * Scalar<L>(10)) - Scalar<L>(1)) / Scalar<L>(1023);
}

template <class L>
TW_INLINE L circIn(L t) {
  const L one = splat<L>(1);
  return one - sqrt((one - t) * (one + t));
}

// t^2 ((s + 1) t - s), arranged to be exact at 1.
template <class L>
TW_INLINE L backIn(L t, L overshoot) {
  return t * t * (t + overshoot * (t - Scalar<L>(1)));
}

// `halfTurns` is 2 / period.
template <class L>
TW_INLINE L elasticIn(L t, L halfTurns) {
  return endingAtOne(t, expoIn(t) * cosPi((t - Scalar<L>(1)) * halfTurns));
}

// Four arcs of one parabola, of which the highest is in force.
template <class L>
TW_INLINE L bounceIn(L t) {
  const auto arc = [x = t * Scalar<L>(2.75)](double from, double to) {
    return (x - splat<L>(from)) * (splat<L>(to) - x);
  };
  return max(max(arc(0, 0.25), arc(0.25, 0.75)), max(arc(0.75, 1.75), arc(1.75, 3.75)));
}

template <class L>
TW_INLINE L wholePower(L t, int exponent) {
  L product = splat<L>(1);
  for (; exponent; exponent >>= 1, t *= t) {
    if (exponent & 1) product *= t;
  }
  return product;
}

// `parameter` is the overshoot of Back, the half turns of Elastic or the exponent of a power.
template <class L>
TW_INLINE L familyIn(Family family, L t, double parameter) {
  switch (family) {
    case Family::Quad:
      return t * t;
    case Family::Cubic:
      return t * t * t;
    case Family::Quart:
      return (t * t) * (t * t);
    case Family::Quint:
      return (t * t) * (t * t) * t;
    case Family::Sine:
      return sineIn(t);
    case Family::Expo:
      return expoIn(t);
    case Family::Circ:
      return circIn(t);
    case Family::Bounce:
      return bounceIn(t);
    case Family::Back:
      return backIn(t, splat<L>(parameter));
    case Family::Elastic:
      return elasticIn(t, splat<L>(parameter));
    case Family::Power:
      return select(t > L{}, powerOfTwo(splat<L>(parameter) * logTwo(t)), L{});
    case Family::WholePower:
      return wholePower(t, static_cast<int>(parameter));
  }
  __builtin_unreachable();
}

// Of one of the families from Quad to Quint.
constexpr int exponentOf(Family family) {
  return static_cast<int>(family) - static_cast<int>(Family::Quad) + 2;
}

// Where a mode reads the `in` form.
TW_INLINE double fold(Mode mode, double t) {
  if (mode == Mode::InOut) return 2 * min(t, 1 - t);
  return mode == Mode::Out ? 1 - t : t;
}

// A mode's value at t, from the value that it read.
TW_INLINE double unfold(Mode mode, double t, double value) {
  if (mode == Mode::InOut) return t < 0.5 ? value / 2 : 1 - value / 2;
  return mode == Mode::Out ? 1 - value : value;
}

// Any family in any mode, in doubles. Back's overshoot is used as given, in InOut too.
double familyAt(Family family, Mode mode, double t, double parameter = 0);
double familySlope(Family family, Mode mode, double t, double parameter = 0);

}  // namespace tw
