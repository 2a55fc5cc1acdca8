#include "curve/families.hpp"

namespace tw {

double familyAt(Family family, Mode mode, double t, double parameter) {
  return unfold(mode, t, familyIn(family, fold(mode, t), parameter));
}

// Reflecting a curve, or halving it both ways, leaves its slope as it was.
double familySlope(Family family, Mode mode, double t, double parameter) {
  const double u = fold(mode, t);
  const double expo = expoIn(u);
  const double expoSlope = 10 * kLogOfTwo * (expo + 1.0 / 1023);
  switch (family) {
    case Family::Sine:
      return kPi / 2 * sinPi(u / 2);
    case Family::Expo:
      return expoSlope;
    case Family::Circ:
      return u / sqrt((1 - u) * (1 + u));
    case Family::Bounce: {
      const double x = u * 2.75;
      return 5.5 * ((x < 0.25 ? 0.125 : x < 0.75 ? 0.5 : x < 1.75 ? 1.25 : 2.75) - x);
    }
    case Family::Back:
      return u * (3 * u + parameter * (3 * u - 2));
    case Family::Elastic: {
      const double angle = (u - 1) * parameter;
      return expoSlope * cosPi(angle) - expo * kPi * parameter * sinPi(angle);
    }
    default:
      if (family <= Family::Quint) parameter = exponentOf(family);
      if (u == 0 && parameter < 1) return kInfinity;
      return parameter * familyAt(Family::Power, Mode::In, u, parameter - 1);
  }
}

}  // namespace tw
