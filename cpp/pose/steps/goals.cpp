// The absolute steps, which blend the result of the steps before them toward a goal.
#include "pose/pose_kernel.hpp"

namespace tw {
namespace {

// Amounts: the goal (3). Setting, in bits: 1 for the scale rather than the position; 2, 4 and 8 to leave x, y
// and z alone.
struct VectorTo {
  static constexpr int kAmounts = 3;

  explicit VectorTo(const Param* params) : flags(static_cast<int>(params[3].value)) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    Vec3<L>& vector = flags & 1 ? pose.scale : pose.position;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      if (!(flags & 2 << axis)) vector[axis] = lerp(vector[axis], amounts[axis], progress);
    }
  }

  int flags;
};

// Amounts: the goal, a unit quaternion. anchors.cpp keeps it from flipping.
struct RotateTo {
  static constexpr int kAmounts = 4;

  explicit RotateTo(const Param* /*params*/) {}

  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    pose.orientation = slerp(pose.orientation, {amounts[0], amounts[1], amounts[2], amounts[3]}, progress);
  }
};

const PoseKernel kVectorTo(kernelId("vectorTo"), kFormula<VectorTo>);
const PoseKernel kRotateTo(kernelId("rotateTo"), kFormula<RotateTo>);

}  // namespace
}  // namespace tw
