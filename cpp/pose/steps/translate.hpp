#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

struct Translate {
  struct Params {
    Amount<3> from, offset;
    Switch local;
  };
  TW_KERNEL(translate, from, offset, local);
  static constexpr auto kKeyed = &Params::offset;
  static constexpr KernelTraits kTraits{.closedForm = true};
  static constexpr bool kAdditive = true;

  explicit Translate(const Params& params) : local(params.local) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    const Vec3<L> shift = between(amounts[&Params::from], amounts[&Params::offset], progress);
    pose.position += local ? rotated(pose.orientation, shift) : shift;
  }

  bool local;
};

}  // namespace tw
