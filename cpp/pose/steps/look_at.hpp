#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

// Blends toward a goal that pose/aim.hpp works out again in every frame.
struct LookAt {
  struct Params {
    // Always columns, so that each instance of each play has its own. All zero until it is first aimed.
    Amount<4> goal;
  };
  TW_KERNEL(lookAt, goal);
  static constexpr KernelTraits kTraits{.hasLiveInputs = true};

  explicit LookAt(const Params& /*params*/) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    const Quat<L> goal = amounts[&Params::goal];
    pose.orientation = slerp(pose.orientation, goal, select(dot(goal, goal) == L{}, L{}, progress));
  }
};

}  // namespace tw
