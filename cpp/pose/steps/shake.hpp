#pragma once

#include "math/scramble.hpp"
#include "pose/pose_kernel.hpp"

namespace tw {

// Glides from one random point in the unit ball to the next, starting at its centre, and dies away.
struct Shake {
  struct Params {
    Amount<3> reach;
    // The instance's index, which a float holds exactly.
    Amount<> instance;
    // How many points it passes in a run.
    double pointCount;
    double seed;
  };
  TW_KERNEL(shake, reach, instance, pointCount, seed);
  static constexpr KernelTraits kTraits{.closedForm = true};

  explicit Shake(const Params& params)
      : pointCount(params.pointCount), seed(scramble(static_cast<uint32_t>(params.seed))) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    progress = clamp01(progress);
    const L along = progress * Scalar<L>(pointCount);
    const L point = floor(along);
    const auto stream = scramble(toBits(amounts[&Params::instance]) + seed);
    const Vec3<L> from = pointAt(stream, point) * min(point, splat<L>(1));
    const Vec3<L> noise = between(from, pointAt(stream, point + Scalar<L>(1)), smoothStep(along - point));
    pose.position += noise * amounts[&Params::reach] * smoothStep(Scalar<L>(1) - progress);
  }

  double pointCount;
  uint32_t seed;

 private:
  TW_INLINE static uint32_t toBits(double whole) { return static_cast<int32_t>(whole); }
  TW_INLINE static U4 toBits(F4 whole) { return __builtin_bit_cast(U4, __builtin_convertvector(whole, I4)); }
  TW_INLINE static double toNumber(uint32_t bits) { return bits; }
  TW_INLINE static F4 toNumber(U4 bits) { return __builtin_convertvector(__builtin_bit_cast(I4, bits), F4); }

  template <class L>
  TW_INLINE static L smoothStep(L x) {
    return x * x * (Scalar<L>(3) - (x + x));
  }

  // Ten bits for each axis make a point in a cube, whose corners are then pulled in to the ball.
  template <class Bits, class L>
  TW_INLINE static Vec3<L> pointAt(Bits stream, L index) {
    const Bits bits = scramble(stream + toBits(index) * 0x9e3779b9U);
    const auto axis = [](Bits own) { return toNumber(own & 1023U) * Scalar<L>(2.0 / 1023) - Scalar<L>(1); };
    const Vec3<L> point{axis(bits), axis(bits >> 10), axis(bits >> 20)};
    return point * (Scalar<L>(1) / max(length(point), splat<L>(1)));
  }
};

}  // namespace tw
