#include "bindings/bind.hpp"
#include "value/value_stack.hpp"

namespace tw {
namespace {

Handle<ValueStack> newValueStack(ValueKind kind) { return publish(ValueStack::create(kind)); }

int evaluateValues(ValueSlot& slot) { return resolve(slot.stack)->update(slot); }

int adoptValues(ValueSlot& slot) { return resolve(slot.stack)->adopt(slot.values); }

int adoptBaseValues(ValueSlot& slot) {
  ValueStack& stack = *resolve(slot.stack);
  return stack.adopt(slot.values, stack.lanesOnBase());
}

int holdsToken(ValueSlot& slot) { return resolve(slot.stack)->holds(*slot.values); }

}  // namespace

EMSCRIPTEN_BINDINGS(value) {
  TW_BIND(newValueStack);
  TW_BIND(evaluateValues);
  TW_BIND(adoptValues);
  TW_BIND(adoptBaseValues);
  TW_BIND(holdsToken);
}

}  // namespace tw
