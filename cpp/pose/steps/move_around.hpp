#pragma once

#include <initializer_list>

#include "pose/pose_kernel.hpp"

namespace tw {

// A moveTo that swings round a centre: it mixes the direction from there by slerp, and the distance linearly.
struct MoveAround {
  struct Params {
    Amount<3> goal, center;
    // A unit vector. To reach the very opposite side, it swings about this.
    Amount<3> up;
  };
  TW_KERNEL(moveAround, goal, center, up);
  static constexpr auto kKeyed = &Params::goal;
  static constexpr KernelTraits kTraits{};

  explicit MoveAround(const Params& /*params*/) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    const L tiny = splat<L>(std::is_same_v<L, double> ? 1e-10 : 1e-5);
    const Vec3<L> goal = amounts[&Params::goal], center = amounts[&Params::center];
    const Vec3<L> from = pose.position - center, to = goal - center;
    const L fromLength = length(from), toLength = length(to);
    const Vec3<L> start = from * (Scalar<L>(1) / fromLength), end = to * (Scalar<L>(1) / toLength);
    const L cosine = dot(start, end);
    Vec3<L> across = end - start * cosine;
    const L halfTurns = arcTangent(length(across), cosine) * progress * Scalar<L>(1 / kPi);
    for (const Vec3<L>& axis : {amounts[&Params::up], Vec3<L>{splat<L>(1), L{}, L{}}})
      across = choose(length(across) > tiny, across, cross(axis, start));
    const Vec3<L> direction = start * cosPi(halfTurns) + across * (sinPi(halfTurns) / length(across));
    // The centre itself has no direction, so the way to or from it is straight. So the ends are exact, too.
    const auto swings = (min(fromLength, toLength) > tiny * max(fromLength, toLength)) && (progress != L{}) &&
                        (progress != splat<L>(1));
    pose.position = choose(swings, center + direction * lerp(fromLength, toLength, progress),
                           lerp(pose.position, goal, progress));
  }
};

}  // namespace tw
