// The absolute steps, which blend the result of the steps before them toward a goal.
#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

struct VectorTo {
  struct Params {
    Amount<3> goal;
    // The goal is for the scale, not the position.
    Switch scales;
    // These axes are left alone.
    Switch keepsX, keepsY, keepsZ;
  };
  TW_KERNEL(vectorTo, goal, scales, keepsX, keepsY, keepsZ);
  static constexpr auto kKeyed = &Params::goal;
  static constexpr KernelTraits kTraits{.closedForm = true};

  explicit VectorTo(const Params& params)
      : scales(params.scales), keepsX(params.keepsX), keepsY(params.keepsY), keepsZ(params.keepsZ) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    Vec3<L>& vector = scales ? pose.scale : pose.position;
    const Vec3<L> goal = amounts[&Params::goal];
    if (!keepsX) vector.x = lerp(vector.x, goal.x, progress);
    if (!keepsY) vector.y = lerp(vector.y, goal.y, progress);
    if (!keepsZ) vector.z = lerp(vector.z, goal.z, progress);
  }

  bool scales, keepsX, keepsY, keepsZ;
};

struct RotateTo {
  struct Params {
    // A unit quaternion.
    Amount<4> goal;
  };
  TW_KERNEL(rotateTo, goal);
  static constexpr auto kKeyed = &Params::goal;
  // The anchor keeps it from flipping; see anchors.cpp.
  static constexpr KernelTraits kTraits{.closedForm = true, .needsAnchor = true};

  explicit RotateTo(const Params& /*params*/) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    pose.orientation = slerp(pose.orientation, amounts[&Params::goal], progress);
  }
};

}  // namespace tw
