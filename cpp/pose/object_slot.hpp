// What one object exchanges with web/pose/object-writer.ts in a frame.
#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

class ObjectStack;

struct ObjectSlot {
  // In: `state` has its shear filled in. Out: the pose has shear.
  static constexpr int kHasShear = 1 << kChannelCount;
  // Out: others have changed the object since it was last evaluated.
  static constexpr int kChangedOutside = 2 << kChannelCount;
  // The most slots in one call.
  static constexpr int kBatch = ExactRun::kMostPoses;

  // 0 if the slot is to be left alone.
  Handle<ObjectStack> stack;
  // Out: also the channels to write.
  double flags;
  // In: as read from the object. Out: as computed.
  State state;
  // In: the object's Euler angles, in XYZ order. Out: those of the orientation that are nearest to them (the
  // first is infinite if there are none). The fourth is a spare.
  double angles[4];
};

struct ObjectBatch {
  ObjectSlot slots[ObjectSlot::kBatch];
  // It is passed in memory, since V8 may allocate for a fraction that is an argument.
  double now;
};

// Fills in the angles of the slots whose orientation is to be written.
void addAngles(ObjectSlot* slots, int count);

// Many Euler angles give one orientation, and code that adds to `rotation.y` needs those nearest the ones it
// left there. This replaces `angles` by those nearest to `had`, in an order whose middle axis is `middle`.
void chooseNearestAngles(Vec3<double>& angles, const Vec3<double>& had, int middle);

}  // namespace tw
