#pragma once

#include "warp/warp_kernel.hpp"

namespace tw {

// A user's function, which TypeScript runs between the kernels before it and those after it.
struct CustomWarp {
  struct Params {};
  TW_KERNEL(customWarp);
  static constexpr KernelTraits kTraits{.hasLiveInputs = true};

  static void apply(const Params& /*params*/, const ActiveWarp& /*warp*/, const VertexBatch& /*batch*/) {}
};

}  // namespace tw
