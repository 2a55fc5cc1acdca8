#include "pose/steps/list.hpp"

namespace tw {

const PoseKernel& PoseKernel::of(const TimeNode& node) {
  if (node.kernel) return *static_cast<const PoseKernel*>(node.kernel);
  return PoseKernels::entry<PoseKernel>(node.kernelId);
}

}  // namespace tw
