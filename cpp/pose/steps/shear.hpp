#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

struct AddShear {
  struct Params {
    // In the order of Shear::entries.
    Amount<6> entries;
  };
  TW_KERNEL(shear, entries);
  static constexpr KernelTraits kTraits{.closedForm = true};
  static constexpr bool kAdditive = true;

  explicit AddShear(const Params& /*params*/) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& /*pose*/, Shear<L>& shear, Amounts<L> amounts, L progress) const {
    for (int entry = 0; entry < 6; ++entry)
      shear.entries[entry] += amounts.part(&Params::entries, entry) * progress;
  }
};

}  // namespace tw
