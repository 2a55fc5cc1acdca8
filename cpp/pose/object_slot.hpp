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
  // Out: the orientation's Euler angles in XYZ order (the first is infinite if there are none), and a spare.
  double angles[4];
};

// Fills in the angles of the slots whose orientation is to be written.
void addAngles(ObjectSlot* slots, int count);

}  // namespace tw
