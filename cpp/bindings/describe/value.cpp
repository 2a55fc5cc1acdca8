#include "bindings/describe/describe.hpp"
#include "value/value_stack.hpp"

namespace tw::describe {

TW_DESCRIBE(value) {
  enumeration("Kind", TW_ENUMERATORS(ValueKind, kNumber, kColorBlock, kColor, kNumberBlock));
  enumeration("Adoption", TW_ENUMERATORS(ValueStack::Adoption, kOutOfMemory, kAdopted, kLeftAlone));
  enumeration("Token", {{"Least", kLeastToken}});
  offsets<char>("SlotByte", TW_FIELDS(ValueSlot, stack, now, written, values));
}

}  // namespace tw::describe
