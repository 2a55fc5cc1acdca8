#include "bindings/describe/kernels.hpp"
#include "pose/aim.hpp"
#include "pose/matrix_block.hpp"
#include "pose/object_slot.hpp"
#include "pose/point_block.hpp"
#include "pose/steps/list.hpp"

namespace tw::describe {

TW_DESCRIBE(pose) {
  enumeration("Channel",
              TW_ENUMERATORS(PoseChannel, kPositionX, kPosition, kOrientation, kScaleX, kScale, kShear));
  enumeration("MatrixBatchSize", {{"Blocks", MatrixBatch::kBlocks}, {"Handles", MatrixBatch::kHandles}});
  offsets<char>("MatrixBatchByte", TW_FIELDS(MatrixBatch, now, radius, blocks, written, bounds.least,
                                             bounds.most, basisIds, matrices));
  offsets<char>("GivenMatricesByte", TW_FIELDS(GivenMatrices, lanes, matrices));
  enumeration("PoseBlock", {{"Floats", sizeof(PoseBlock) / sizeof(float)}});
  offsets<double>("PathRequest", TW_FIELDS(PathRequest, pointCount, closed, orients, facesForward, up));
  offsets<double>("AimRequest", TW_FIELDS(AimRequest, now, first, count, front, parent));
  offsets<double>("Sight", TW_FIELDS(Sight, subject, up));
  enumeration("AimSize", {{"Sights", AimRequest::kMostSights}});
  enumeration("PointBatchSize", {{"Blocks", PointBatch::kBlocks}, {"Handles", PointBatch::kHandles}});
  offsets<char>("PointBatchByte", TW_FIELDS(PointBatch, now, blocks, written, least, most, positions));
  offsets<char>("GivenPointsByte", TW_FIELDS(GivenPoints, lanes, positions));
  offsets<double>("PathEntry", TW_FIELDS(PathEntry<double>, progress));
  enumeration("PathEntrySize", {{"Plain", pathEntrySize(false)}, {"Oriented", pathEntrySize(true)}});
  offsets<double>("Slot", TW_FIELDS(ObjectSlot, stack, flags, state, angles));
  enumeration("SlotFlag", TW_ENUMERATORS(ObjectSlot, kHasShear, kChangedOutside));
  enumeration("ObjectBatch",
              {{"Slots", ObjectSlot::kBatch}, {"Now", offsetof(ObjectBatch, now) / sizeof(double)}});
  offsets<double>("StateField", {sizeof(State),
                                 {{"Position", offsetof(State, pose.position), 0},
                                  {"Orientation", offsetof(State, pose.orientation), 0},
                                  {"Scale", offsetof(State, pose.scale), 0},
                                  {"Shear", offsetof(State, shear), 0}}});
  kernels(PoseKernels{});
}

}  // namespace tw::describe
