#include "bindings/describe/kernels.hpp"
#include "pose/steps/list.hpp"

namespace tw::describe {

TW_DESCRIBE(pose) {
  enumeration("Channel", TW_ENUMERATORS(PoseChannel, kPosition, kOrientation, kScale, kShear));
  kernels(PoseKernels{});
}

}  // namespace tw::describe
