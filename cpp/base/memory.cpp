#include "base/memory.hpp"

#include <cstdlib>
#include <cstring>

namespace tw {
namespace {

// Each allocation is preceded by its size, padded to keep the alignment.
constexpr size_t kAlignment = 16;
constexpr uint64_t kLargestAllocation = 0x7fff0000;
size_t used = 0;
uint32_t allocations = 0;

}  // namespace

void* allocate(size_t count, size_t itemBytes) {
  const uint64_t wanted = static_cast<uint64_t>(count) * itemBytes;
  if (wanted > kLargestAllocation) return nullptr;
  const size_t bytes = (wanted + 2 * kAlignment - 1) / kAlignment * kAlignment;
  auto* start = static_cast<char*>(std::aligned_alloc(kAlignment, bytes));
  if (!start) return nullptr;
  std::memset(start, 0, bytes);
  std::memcpy(start, &bytes, sizeof bytes);
  used += bytes;
  ++allocations;
  return start + kAlignment;
}

void deallocate(void* memory) {
  if (!memory) return;
  char* start = static_cast<char*>(memory) - kAlignment;
  size_t bytes = 0;
  std::memcpy(&bytes, start, sizeof bytes);
  used -= bytes;
  std::free(start);
}

void* reallocate(void* memory, size_t keptBytes, size_t count, size_t itemBytes) {
  void* moved = allocate(count, itemBytes);
  if (!moved || !memory) return moved;
  std::memcpy(moved, memory, keptBytes);
  deallocate(memory);
  return moved;
}

size_t usedBytes() { return used; }

uint32_t allocationCount() { return allocations; }

}  // namespace tw
