#include "bindings/describe/describe.hpp"
#include "bindings/scratch.hpp"

namespace tw::describe {

TW_DESCRIBE(runtime) { enumeration("Scratch", {{"Bytes", kScratchBytes}}); }

}  // namespace tw::describe
