// The poses of one object, in doubles.
#pragma once

#include "pose/object_slot.hpp"
#include "pose/pose_stack.hpp"

namespace tw {

class ObjectStack final : public PoseStack {
 public:
  static constexpr HandleKind<ObjectStack> kKind{"Stack.Object"};

  // Null if memory runs out.
  static ObjectStack* create(const State& state);
  ~ObjectStack() override { delete extras_; }

  // Brings up to ObjectSlot::kBatch objects to `now`, taking in what others have done to them.
  static void evaluateBatch(ObjectSlot* slots, int count, double now);

 private:
  // Most objects have no shear and are left alone by others, and need none of this.
  struct Extras : Allocated {
    Shear<double> restShear{}, computedShear{};
    // Whether `held` is in use.
    bool heldDiffers = false;
    // What the object held after the last frame, where that differs from what was computed: a change from
    // outside is adopted with rounding, and must not be written back.
    State held;
  };

  // An object that is being evaluated.
  struct Active {
    const ObjectStack* stack;
    State* state;
  };

  ObjectStack();
  bool allowExtras();
  bool allowShear() override;
  bool restart(const LaneNumbers& state, Channels channels) override;
  State computed() const { return {computed_, extras_ ? extras_->computedShear : Shear<double>{}}; }
  void adoptChanges(const State& read, Channels changed);

  // Puts the rest pose in the slot. False, with nothing more to do, if the object would look the same.
  bool beginFrame(ObjectSlot& slot, double now);
  // Applies each object's layer at this index.
  static void applyLayersAt(size_t index, const Active* objects, int count, double now);
  // Returns the slot's flags for what must be written.
  int endFrame(const State& state);
  int endFrameWithExtras(const State& state);

  Extras* extras_ = nullptr;
  Pose<double> restPose_;
  // What the last frame came to.
  Pose<double> computed_;
};

}  // namespace tw
