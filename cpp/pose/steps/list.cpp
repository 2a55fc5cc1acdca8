#include "pose/steps/list.hpp"

namespace tw {

const PoseKernel& PoseKernel::of(const TimeNode& node) {
  return PoseKernels::entry<PoseKernel>(node.kernelId);
}

}  // namespace tw
