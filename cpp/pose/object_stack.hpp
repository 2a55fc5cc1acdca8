// The poses of one object, in doubles.
#pragma once

#include "pose/object_slot.hpp"
#include "pose/pose_stack.hpp"

namespace tw {

void evaluateObjects(ObjectSlot* slots, int count, double now);

class ObjectStack final : public PoseStack {
 public:
  static constexpr HandleKind<ObjectStack> kKind{"Stack.Object"};

  explicit ObjectStack(const State& state);

  void evaluateFrame(ObjectSlot& slot, double now);
  // The bytes that a frame reads, for an object that has no shear and that others leave alone.
  static constexpr size_t kHotBytes = sizeof(PoseStack) + 2 * sizeof(Pose<double>) + sizeof(double);

 private:
  const State& held() const { return heldDiffers_ ? held_ : computed_; }
  void adoptChanges(const State& read, Channels changed);

  // Whether `held_` is in use.
  bool heldDiffers_ = false;
  Pose<double> restPose_;
  State computed_;
  Shear<double> restShear_;
  // What the object held after the last draw, where that differs from `computed_`: a change from outside is
  // adopted with rounding, and must not be written back.
  State held_;
};

}  // namespace tw
