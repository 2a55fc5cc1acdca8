#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

struct Scale {
  struct Params {
    Amount<3> from, factor, pivot;
    // The position is scaled too, about the pivot.
    Switch pivots;
  };
  TW_KERNEL(scale, from, factor, pivot, pivots);
  static constexpr auto kKeyed = &Params::factor;
  static constexpr KernelTraits kTraits{.closedForm = true};

  explicit Scale(const Params& params) : pivots(params.pivots) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    const Vec3<L> factor = between(amounts[&Params::from], amounts[&Params::factor], progress);
    pose.scale = pose.scale * factor;
    if (!pivots) return;
    const Vec3<L> pivot = amounts[&Params::pivot];
    pose.position = pivot + factor * (pose.position - pivot);
  }

  bool pivots;
};

}  // namespace tw
