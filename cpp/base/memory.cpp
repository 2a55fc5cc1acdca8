#include "base/memory.hpp"

#include <cstdlib>
#include <cstring>

#include "base/growth.hpp"

namespace tw {
namespace {

constexpr size_t kAlignment = 16;
constexpr uint64_t kLargestAllocation = 0x7fff0000;
size_t used = 0;
uint32_t allocations = 0;

// Before it refuses to grow memory, the engine collects all garbage, which takes V8 about 150 ms. A full heap
// would wait for that in allocation after allocation, so a refusal stands until `forgetRefusal`.
bool growthRefused = false;

size_t padded(size_t bytes) {
  return bytes ? (bytes + kAlignment - 1) / kAlignment * kAlignment : kAlignment;
}

}  // namespace

#ifdef __EMSCRIPTEN__
// The linker's --wrap sends the allocator's requests for memory through here, and dictates the names.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" int __real_emscripten_resize_heap(size_t bytes);
extern "C" int __wrap_emscripten_resize_heap(size_t bytes) {
  if (!growthRefused) growthRefused = !__real_emscripten_resize_heap(bytes);
  return !growthRefused;
}
// NOLINTEND(bugprone-reserved-identifier)
#endif

void* allocate(size_t count, size_t itemBytes) {
  const uint64_t wanted = static_cast<uint64_t>(count) * itemBytes;
  if (wanted > kLargestAllocation) return nullptr;
  const size_t bytes = padded(wanted);
  void* memory = std::aligned_alloc(kAlignment, bytes);
  if (!memory) return nullptr;
  std::memset(memory, 0, bytes);
  used += bytes;
  ++allocations;
  return memory;
}

void forgetRefusal() { growthRefused = false; }

void deallocate(void* memory, size_t bytes) {
  if (!memory) return;
  used -= padded(bytes);
  std::free(memory);
}

void* reallocate(void* memory, size_t oldCount, size_t keptCount, size_t count, size_t itemBytes) {
  void* moved = allocate(count, itemBytes);
  if (!moved || !memory) return moved;
  std::memcpy(moved, memory, keptCount * itemBytes);
  deallocate(memory, oldCount * itemBytes);
  return moved;
}

size_t usedBytes() { return used; }

uint32_t allocationCount() { return allocations; }

}  // namespace tw
