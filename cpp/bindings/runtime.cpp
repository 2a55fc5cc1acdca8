#include "bindings/bind.hpp"

namespace tw {
namespace {

alignas(16) char scratch[64 * 1024];

Address scratchAddress() { return addressOf(scratch); }
Address allocateBytes(int bytes) { return addressOf(allocate(bytes)); }
void freeBytes(Address address) { deallocate(at<void>(address)); }
int bytesInUse() { return usedBytes() - handleTableBytes(); }

}  // namespace

EMSCRIPTEN_BINDINGS(runtime) {
  TW_BIND(scratchAddress);
  TW_BIND(allocateBytes);
  TW_BIND(freeBytes);
  TW_BIND(bytesInUse);
  TW_BIND(allocationCount);
  TW_BIND(retainHandle);
  TW_BIND(releaseHandle);
}

}  // namespace tw
