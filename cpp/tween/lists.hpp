// Tween.js's ways through a list of values.
#pragma once

#include <cstdint>

namespace tw {

// Custom gives back the share, for the user's function.
enum class Interpolation : uint8_t { Linear, Bezier, CatmullRom, Custom };

struct ValueList {
  const double* values;
  int32_t count;
  bool reversed;

  // Beyond the ends, the end value.
  double operator[](int32_t index) const {
    const int32_t within = index < 0 ? 0 : (index < count ? index : count - 1);
    return values[reversed ? count - 1 - within : within];
  }
};

// The value at `share` of the way, which may overshoot. NaN for an empty list.
double interpolate(Interpolation interpolation, const ValueList& list, double share);

// The Catmull-Rom spline from `from` at 0 to `to` at 1.
double splineSegment(double before, double from, double to, double after, double t);

}  // namespace tw
