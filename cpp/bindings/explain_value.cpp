#include "bindings/bind.hpp"
#include "timing/layer_report.hpp"
#include "value/value_stack.hpp"

namespace tw {
namespace {

bool explainValue(ValueStack& stack, int count, int lane, LayerReport& report) {
  if (!report.describe(stack, count, lane)) return false;
  stack.valueAfter(count, lane, report.state);
  return true;
}

}  // namespace

EMSCRIPTEN_BINDINGS(explainValue) { TW_BIND(explainValue); }

}  // namespace tw
