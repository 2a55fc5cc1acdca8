#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

struct Translate {
  struct Params {
    Amount<3> from, offset;
    Switch local;
  };
  TW_KERNEL(translate, from, offset, local);
  static constexpr KernelTraits kTraits{.closedForm = true};
  static constexpr int kAmounts = 6;
  static constexpr bool kAdditive = true;

  explicit Translate(const Param* params) : local(paramsAs<Params>(params).local) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    const Vec3<L> shift =
        amounts.vectorBetween(paramIndex(&Params::from), paramIndex(&Params::offset), progress);
    pose.position = pose.position + (local ? rotated(pose.orientation, shift) : shift);
  }

  bool local;
};

}  // namespace tw
