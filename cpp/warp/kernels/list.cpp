#include "warp/kernels/list.hpp"

namespace tw {
namespace {

struct WarpKernel {
  template <class Formula>
  constexpr explicit WarpKernel(std::type_identity<Formula> /*formula*/) : apply(applyFormula<Formula>) {}

  // Working on copies tells the compiler that no store to a vertex changes them.
  template <class Formula>
  static void applyFormula(const ActiveWarp& warp, VertexBatch batch) {
    const auto params = paramsAs<typename Formula::Params>(warp.params);
    Formula::apply(params, warp, batch);
  }

  void (*apply)(const ActiveWarp& warp, VertexBatch batch);
};

}  // namespace

void applyWarp(const ActiveWarp& warp, const VertexBatch& batch) {
  WarpKernels::entry<WarpKernel>(warp.kernel).apply(warp, batch);
}

}  // namespace tw
