#include "curve/spring.hpp"

#include "curve/families.hpp"

namespace tw {
namespace {

constexpr double kTolerance = 0.001;
constexpr int kScanSteps = 1024;

}  // namespace

D2 Spring::gap(double time) const {
  const double a = weights[0];
  const double b = weights[1];
  const double fade = powerOfTwo(-decay * time / kLogOfTwo);
  if (creeps != 0) return a * fade * D2{1, -decay} + b * powerOfTwo(-rate * time / kLogOfTwo) * D2{1, -rate};
  const double angle = rate * time / kPi;
  const D2 swing{cosPi(angle), sinPi(angle)};
  const double value = fade * (a * swing[0] + b * swing[1]);
  return D2{value, fade * rate * (b * swing[0] - a * swing[1]) - decay * value};
}

void Spring::settle(double stiffness, double damping, double mass, double velocity) {
  const double naturalSquared = stiffness / mass;
  decay = damping / (2 * mass);
  const double excess = decay * decay - naturalSquared;
  const double least = naturalSquared * 1e-11;
  creeps = excess > least;
  rate = sqrt(max(abs(excess), least));
  double amplitude = 0;
  if (creeps != 0) {
    const double spread = 2 * rate;
    rate += decay;
    decay = naturalSquared / rate;
    weights[1] = (velocity - decay) / spread;
    weights[0] = 1 - weights[1];
    amplitude = abs(weights[0]) + abs(weights[1]);
  } else {
    weights[0] = 1;
    weights[1] = (decay - velocity) / rate;
    amplitude = sqrt(1 + weights[1] * weights[1]);
  }

  // Start where the envelope is within the tolerance. The gap touches it once in every half swing, so the
  // last crossing is no further back than that: walk back to it, and halve the step once there.
  seconds = logTwo(amplitude / kTolerance) * kLogOfTwo / decay;
  double step = (creeps != 0 ? seconds : min(seconds, kPi / rate)) / kScanSteps;
  for (int tries = 0; tries < kScanSteps + 128 && seconds - step < seconds; ++tries) {
    if (step < seconds && abs(gap(seconds - step)[0]) <= kTolerance) {
      seconds -= step;
    } else {
      step /= 2;
    }
  }
  rest = gap(seconds)[0];
}

}  // namespace tw
