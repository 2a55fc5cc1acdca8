#include "pose/object_stack.hpp"

namespace tw {
namespace {

void copyChannels(const State& from, Channels channels, State& to) {
  copyChannels(from.pose, channels, to.pose);
  if (channels & kShear) to.shear = from.shear;
}

}  // namespace

TW_COLD ObjectStack::ObjectStack(const State& state) : PoseStack(1, 1), computed_(state), held_(state) {
  rest_ = {&restPose_, &restShear_, 1};
  computed_.pose.orientation = normalizedOrIdentity(state.pose.orientation);
  rest_.set(0, computed_);
  heldDiffers_ = held_.differences(computed_);
  sheared_ = state.differences(State{}) & kShear;
}

TW_COLD [[gnu::noinline]] void ObjectStack::adoptChanges(const State& read, Channels changed) {
  State wanted = computed_;
  copyChannels(read, changed, wanted);
  if (changed & kOrientation) wanted.pose.orientation = normalizedOrIdentity(wanted.pose.orientation);
  // A NaN from outside is left where it is until the channel is next written.
  if (!isFinite(wanted.pose) || !adopt(0, wanted)) return;
  if (!heldDiffers_) held_ = computed_;
  copyChannels(read, changed, held_);
  evaluateAll(viewOf(computed_));
  heldDiffers_ = true;
}

void ObjectStack::evaluateFrame(ObjectSlot& slot, double now) {
  State& state = slot.state;
  const Channels outside = held().differences(state, slot.flags != 0);
  if (outside) adoptChanges(state, outside);
  const int changedOutside = outside ? ObjectSlot::kChangedOutside : 0;
  slot.flags = changedOutside;
  if (!latch(now)) return;
  copyPose(&restPose_, &state.pose);
  if (sheared_) state.shear = restShear_;
  const Frame frame{*this, now};
  evaluate(viewOf(state), 0, 0, layers_.size(), &frame);
  double shear = 0;
  for (int entry = 0; sheared_ && entry < 6; ++entry) shear += abs(state.shear.entries[entry]);
  if (!isFinite(state.pose) || !(shear < kInfinity)) return;
  const Channels changed = computed_.differences(state, sheared_);
  if (!changed) return;
  copyChannels(state, changed, computed_);
  if (heldDiffers_) {
    copyChannels(state, changed, held_);
    heldDiffers_ = held_.differences(computed_);
  }
  slot.flags = changed | changedOutside | (shear > 1e-12 ? ObjectSlot::kHasShear : 0);
}

void evaluateObjects(ObjectSlot* slots, int count, double now) {
  static_assert(ObjectSlot::kBatch <= Stack::kMostPrefetched);
  Stack* stacks[ObjectSlot::kBatch];
  for (int index = 0; index < count; ++index) stacks[index] = lookUp(slots[index].stack);
  Stack::prefetch(stacks, count, ObjectStack::kHotBytes);
  for (int index = 0; index < count; ++index) {
    if (stacks[index]) {
      static_cast<ObjectStack*>(stacks[index])->evaluateFrame(slots[index], now);
    } else {
      slots[index].flags = 0;
    }
  }
}

}  // namespace tw
