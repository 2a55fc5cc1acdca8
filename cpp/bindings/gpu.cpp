#include "bindings/bind.hpp"
#include "gpu/plan.hpp"

namespace tw {
namespace {

// With `words`, it also packs the block's instances there. False if memory runs out.
bool planBlock(Stack& stack, BlockKind kind, double now, BlockPlan& plan, uint32_t* words) {
  plan.make(stack, kind, now);
  return !words || packInstances(plan, stack, kind, now, words);
}

}  // namespace

EMSCRIPTEN_BINDINGS(gpu) { TW_BIND(planBlock); }

}  // namespace tw
