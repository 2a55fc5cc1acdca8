#include "pose/steps/list.hpp"

namespace tw {

const PoseKernel& PoseKernel::of(const ProgramNode& node) {
  return PoseKernels::entry<PoseKernel>(node.kernelId);
}

}  // namespace tw
