#include "bindings/describe/kernels.hpp"
#include "pose/matrix_block.hpp"
#include "pose/steps/list.hpp"

namespace tw::describe {

TW_DESCRIBE(pose) {
  enumeration("Channel", TW_ENUMERATORS(PoseChannel, kPosition, kOrientation, kScale, kShear));
  enumeration("MatrixBatchSize", {{"Blocks", MatrixBatch::kBlocks}, {"Handles", MatrixBatch::kHandles}});
  offsets<char>("MatrixBatchByte", TW_FIELDS(MatrixBatch, now, radius, blocks, written, bounds.least,
                                             bounds.most, basisIds, matrices));
  offsets<char>("GivenMatricesByte", TW_FIELDS(GivenMatrices, lanes, matrices));
  enumeration("PoseBlock", {{"Floats", sizeof(PoseBlock) / sizeof(float)}});
  offsets<double>("PathRequest", TW_FIELDS(PathRequest, pointCount, closed, orients, up));
  offsets<double>("PathEntry", TW_FIELDS(PathEntry<double>, progress));
  enumeration("PathEntrySize", {{"Plain", pathEntrySize(false)}, {"Oriented", pathEntrySize(true)}});
  kernels(PoseKernels{});
}

}  // namespace tw::describe
