#include <cstring>

#include "bindings/bind.hpp"
#include "pose/pose_stack.hpp"
#include "timing/layer_report.hpp"

namespace tw {
namespace {

// The stack is of any kind that holds poses.
bool explainPose(Stack& stack, int count, int lane, LayerReport& report) {
  if (!report.describe(stack, count, lane)) return false;
  std::memcpy(report.state, static_cast<PoseStack&>(stack).stateAfter(count, lane).numbers(), sizeof(State));
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(explainPose) { TW_BIND(explainPose); }

}  // namespace tw
