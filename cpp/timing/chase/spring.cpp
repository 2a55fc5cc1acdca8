#include "timing/chase/spring.hpp"

#include "curve/families.hpp"

namespace tw {
namespace {

constexpr double kTolerance = 0.001;
constexpr double kTaperShare = 0.2;

// The settling time has no formula, so it is read off samples of the response. From any start, a spring is at
// its greatest distance within two time constants of its slowest decay, and has settled within eleven.
constexpr int kSamples = 128, kPeakSamples = 24;
constexpr double kSampleSpacing = 11.0 / (kSamples - 1);
// With less damping, it swings too fast for the samples, and its envelope tells the time as closely.
constexpr double kLeastSampledRatio = 0.1;

// In time that is scaled to a frequency of 1, so that they depend on the damping ratio alone.
struct Samples {
  double dampingRatio;
  // The factors of offset², offset · velocity and velocity² in the square of the distance.
  float factors[3][kSamples];
};
// Those last asked for.
Samples samples;

// (1 - e^-x) / x, which would lose its digits near 0.
template <class L>
TW_INLINE L meanDecay(L x) {
  const L series = polynomial(x, 1, -1.0 / 2, 1.0 / 6, -1.0 / 24, 1.0 / 120);
  return select(x < splat<L>(0.02), series, (splat<L>(1) - powerOfTwo(x * splat<L>(-1 / kLogOfTwo))) / x);
}

}  // namespace

SpringPath::SpringPath(ChaseSpring spring) : spring_(spring) {
  const auto [frequency, ratio] = spring;
  const double root = sqrt(abs((ratio - 1) * (ratio + 1)));
  decay_ = ratio < 1 ? frequency * ratio : frequency / (ratio + root);
  beat_ = frequency * (ratio < 1 ? root : 2 * root);
}

SpringPath::SpringPath(ChaseSpring spring, double end) : SpringPath(spring) {
  end_ = end;
  left_ = freeAt(end);
}

template <class L>
Response<L> SpringPath::freeAt(L time) const {
  const L fade = powerOfTwo(time * splat<L>(-decay_ / kLogOfTwo));
  const L phase = time * splat<L>(beat_);
  if (spring_.dampingRatio >= 1) {
    const L velocity = fade * time * meanDecay(phase);
    return {fade + splat<L>(decay_) * velocity, velocity};
  }
  const L halfTurns = phase * splat<L>(1 / kPi);
  const L velocity = fade * sinPi(halfTurns) / splat<L>(beat_);
  return {fade * cosPi(halfTurns) + splat<L>(decay_) * velocity, velocity};
}

template <class L>
Response<L> SpringPath::slopeOf(Response<L> response) const {
  const auto [frequency, ratio] = spring_;
  return {response.velocity * splat<L>(-frequency * frequency),
          response.offset - response.velocity * splat<L>(2 * ratio * frequency)};
}

template <class L>
Response<L> SpringPath::at(L time, L lead) const {
  const Response<L> free = freeAt(time);
  const Response<L> slope = slopeOf(free);
  const L one = splat<L>(1);
  const L taperRate = splat<L>(1 / (kTaperShare * end_));
  const L share = clamp01(one + (time - splat<L>(end_)) * taperRate);
  const L taper =
      share * share * polynomial(share, 3, -2) + lead * taperRate * share * polynomial(share, 6, -6);
  const auto moving = time < splat<L>(end_);
  return {select(moving, free.offset + lead * slope.offset - taper * splat<L>(left_.offset), L{}),
          select(moving, free.velocity + lead * slope.velocity - taper * splat<L>(left_.velocity), L{})};
}

template Response<double> SpringPath::at(double, double) const;
template Response<F4> SpringPath::at(F4, F4) const;

Settling::Settling(ChaseSpring spring) : spring_(spring) {
  if (samples.dampingRatio == spring.dampingRatio) return;
  samples.dampingRatio = spring.dampingRatio;
  const SpringPath path({1, spring.dampingRatio});
  const Response<double> step = path.freeAt(kSampleSpacing / path.decay_);
  Response<double> response{1, 0};
  for (int at = 0; at < kSamples; ++at) {
    const auto [offset, velocity] = response;
    samples.factors[0][at] = offset * offset;
    samples.factors[1][at] = 2 * offset * velocity;
    samples.factors[2][at] = velocity * velocity;
    const Response<double> slope = path.slopeOf(response);
    response = {offset * step.offset + slope.offset * step.velocity,
                velocity * step.offset + slope.velocity * step.velocity};
  }
}

bool Settling::add(std::span<const Response<double>> start) {
  const double period = 1 / spring_.frequency;
  double size = 0;
  for (const auto [offset, velocity] : start) size += abs(offset) + abs(velocity) * period;
  if (size == 0) return false;
  if (spring_.dampingRatio < kLeastSampledRatio) {
    // The greatest distance may come a quarter of a swing after the start.
    latest_ = (-logTwo(kTolerance) * kLogOfTwo + spring_.dampingRatio * kPi / 2) / kSampleSpacing;
    return true;
  }
  // Dividing by the size keeps the squares within the range of floats.
  F4 products[3] = {};
  for (const Response<double>& part : start) {
    const F4 offset = splat<F4>(part.offset / size);
    const F4 velocity = splat<F4>(part.velocity * period / size);
    products[0] += offset * offset;
    products[1] += offset * velocity;
    products[2] += velocity * velocity;
  }
  const auto squaresFrom = [&](int at) __attribute__((always_inline)) {
    return products[0] * load<F4>(samples.factors[0] + at) + products[1] * load<F4>(samples.factors[1] + at) +
           products[2] * load<F4>(samples.factors[2] + at);
  };
  F4 peaks{};
  for (int at = 0; at < kPeakSamples; at += 4) peaks = max(peaks, squaresFrom(at));
  const F4 limit =
      splat<F4>(max(max(peaks[0], peaks[1]), max(peaks[2], peaks[3])) * (kTolerance * kTolerance));
  for (int at = kSamples - 4; at >= 0 && at + 4 > latest_; at -= 4) {
    const uint32_t outside = laneBits(squaresFrom(at) > limit);
    if (!outside) continue;
    const int last = min(at + 31 - __builtin_clz(outside), kSamples - 4);
    const F4 squares = squaresFrom(last);
    latest_ =
        max<double>(latest_, last + clamp01<double>((squares[0] - limit[0]) / (squares[0] - squares[1])));
    break;
  }
  return true;
}

double Settling::milliseconds() const { return latest_ * kSampleSpacing / SpringPath(spring_).decay_; }

void LoneSpring::settle() {
  Settling settling(spring);
  settling.add({&start, 1});
  end = settling.milliseconds();
}

void LoneSpring::move() {
  const SpringPath path(spring, end);
  const auto offsetAfter = [&](double lead) {
    const auto [ofOffset, ofVelocity] = path.at(time, lead);
    return ofOffset * start.offset + ofVelocity * start.velocity;
  };
  reached.offset = offsetAfter(0);
  reached.velocity = offsetAfter(1) - reached.offset;
}

}  // namespace tw
