#include "pose/pose_stack.hpp"

namespace tw {

State PoseStack::stateAfter(size_t count, int lane) const {
  State state = restOf(lane);
  evaluate(viewOf(state), lane, 0, count);
  return state;
}

}  // namespace tw
