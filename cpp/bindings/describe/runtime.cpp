#include "base/shared.hpp"
#include "bindings/describe/describe.hpp"
#include "bindings/scratch.hpp"

namespace tw::describe {

TW_DESCRIBE(runtime) {
  enumeration("Scratch", {{"Bytes", kScratchBytes}});
  enumeration("HandleBits", {{"Index", (1 << kHandleIndexBits) - 1}});
}

}  // namespace tw::describe
