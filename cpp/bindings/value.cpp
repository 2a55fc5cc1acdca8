#include "bindings/bind.hpp"
#include "value/value_stack.hpp"

namespace tw {
namespace {

ValueStack& stackOf(Address slot) { return *resolve<ValueStack>(at<ValueSlot>(slot)->stack); }

Handle newValueStack(int kind) { return publish(ValueStack::create(static_cast<ValueStack::Kind>(kind))); }

int evaluateValues(Address slot) { return stackOf(slot).update(*at<ValueSlot>(slot)); }

int adoptValues(Address slot) { return stackOf(slot).adopt(at<ValueSlot>(slot)->values); }

int holdsToken(Address slot) { return stackOf(slot).holds(*at<ValueSlot>(slot)->values); }

}  // namespace

EMSCRIPTEN_BINDINGS(value) {
  TW_BIND(newValueStack);
  TW_BIND(evaluateValues);
  TW_BIND(adoptValues);
  TW_BIND(holdsToken);
}

}  // namespace tw
