#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

// Goes with a rotate or an orbit of a 2D object. That has no use for shear, so the first entry counts the
// whole turns about z that its quaternion forgets.
struct CountTurns {
  struct Params {
    Amount<> from, angle;
    Amount<3> axis;
  };
  TW_KERNEL(countTurns, from, angle, axis);
  static constexpr auto kKeyed = &Params::angle;
  static constexpr KernelTraits kTraits{.closedForm = true};
  static constexpr bool kAdditive = true;

  explicit CountTurns(const Params& /*params*/) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& /*pose*/, Shear<L>& shear, Amounts<L> amounts, L progress) const {
    const L turns = between(amounts[&Params::from], amounts[&Params::angle], progress);
    shear.entries[0] += turns * amounts[&Params::axis].z;
  }
};

}  // namespace tw
