#include "tween/easing.hpp"

namespace tw {
namespace {

constexpr double kBackOvershoot = 1.70158;

// These differ from the curves of the same names: the sine goes on beyond [0, 1], and the other two leap by
// 2^-10 at their quiet end.
double ownEaseIn(Family family, double t) {
  if (t == 0 || t == 1) return t;
  if (family == Family::Sine) return 1 - cosPi(t / 2);
  const double growth = powerOfTwo(10 * (t - 1));
  return family == Family::Expo ? growth : growth * cosPi(5 * (t - 1));
}

}  // namespace

double tweenEasing(int easing, double t, double exponent) {
  if (easing == kLinearEasing) return t;
  const Family family = familyOf(easing);
  const Mode mode = modeOf(easing);
  if (family == Family::Back)
    return familyAt(family, mode, t, kBackOvershoot * (mode == Mode::InOut ? 1.525 : 1));
  if (family == Family::Sine || family == Family::Expo || family == Family::Elastic)
    return unfold(mode, t, ownEaseIn(family, fold(mode, t)));
  return familyAt(family, mode, t, exponent);
}

}  // namespace tw
