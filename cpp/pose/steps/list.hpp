// The kernels of the pose steps. Each one's id is its place here.
#pragma once

#include "pose/steps/translate.hpp"

namespace tw {

using PoseKernels = KernelList<Translate>;

}  // namespace tw
