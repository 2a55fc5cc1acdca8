#include "base/growth.hpp"
#include "bindings/bind.hpp"
#include "bindings/scratch.hpp"

// The linker's name for where the stack starts.
extern "C" char __stack_high;  // NOLINT(bugprone-reserved-identifier)
// In boundary.js.
extern "C" [[noreturn]] void throwBadHandle(double handle, const char* kind, void* stackBase);

namespace tw {

// The core never calls back into the library, so this call is the only one on the stack.
void rejectHandle(double handle, const char* kind) { throwBadHandle(handle, kind, &__stack_high); }

namespace {

alignas(64) char scratch[kScratchBytes];

void* scratchAddress() { return scratch; }
void* allocateBytes(int bytes) {
  forgetRefusal();
  return allocate(bytes);
}
void freeBytes(void* memory, int bytes) { deallocate(memory, bytes); }
int bytesInUse() { return usedBytes() - handleTableBytes(); }

}  // namespace

EMSCRIPTEN_BINDINGS(runtime) {
  TW_BIND(scratchAddress);
  TW_BIND(allocateBytes);
  TW_BIND(freeBytes);
  TW_BIND(forgetRefusal);
  TW_BIND(bytesInUse);
  TW_BIND(allocationCount);
  TW_BIND(retainHandle);
  TW_BIND(releaseHandle);
}

}  // namespace tw
