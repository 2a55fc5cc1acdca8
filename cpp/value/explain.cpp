#include <cstring>

#include "value/value_stack.hpp"

namespace tw {

void ValueStack::valueAfter(size_t count, int lane, double* value) const {
  ValueState state;
  std::memcpy(state.numbers, rest_.data(), rest_.size() * sizeof(double));
  evaluate(state.numbers, layout_.components, 0, count);
  if (kind_ == ValueKind::kColorBlock) {
    float colors[3 * kBlockLanes + 1];
    decodeColorBlock(state, colors);
    for (int part = 0; part < 3; ++part) value[part] = colors[3 * lane + part];
  } else if (kind_ == ValueKind::kColor) {
    decodeColor(state, value);
  } else {
    *value = state.numbers[lane];
  }
}

}  // namespace tw
