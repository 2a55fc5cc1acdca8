#pragma once

#include <utility>

#include "pose/steps/turn.hpp"

namespace tw {

struct Rotate : Turn {
  struct Params {
    Amount<> from, angle;
    Amount<3> axis;
    double mainAxis;
    // The axis is the object's own.
    Switch local;
  };
  TW_KERNEL(rotate, from, angle, axis, mainAxis, local);
  static constexpr auto kKeyed = &Params::angle;
  static constexpr KernelTraits kTraits{.closedForm = true};
  static constexpr bool kAdditive = true;

  explicit Rotate(const Params& params) : mainAxis(params.mainAxis), local(params.local) {
    if (local) std::swap(mainAxis.from, mainAxis.toward);
  }

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L /*progress*/) const {
    const HalfAngle<L> half = halfAngleOf(amounts);
    if (mainAxis) return mainAxis.turn(pose.orientation, half);
    Quat<L> first = turnAbout(amounts[&Params::axis], half);
    Quat<L> second = pose.orientation;
    if (local) std::swap(first, second);
    pose.orientation = first * second;
  }

  MainAxis mainAxis;
  bool local;
};

}  // namespace tw
