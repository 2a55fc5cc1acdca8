#include "bindings/describe/describe.hpp"
#include "keyframes/key_table.hpp"

namespace tw::describe {

TW_DESCRIBE(keyframes) {
  enumeration("InterpolationCode", TW_ENUMERATORS(Interpolation, kStep, kLinear, kSmooth, kCubic));
  offsets<double>("KeyTable",
                  TW_FIELDS(KeyTable, keyCount, width, firstAmount, interpolation, easeCount, hasColumns));
}

}  // namespace tw::describe
