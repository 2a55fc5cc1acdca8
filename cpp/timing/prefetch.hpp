// WebAssembly has no prefetch instruction, so memory is brought into the cache by loading a byte of it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tw {

// Where such bytes end up: the optimiser would drop a load whose result went nowhere.
inline volatile int prefetched = 0;

constexpr size_t kCacheLine = 64;

// Loads each line of the first `Bytes` of some memory. Give the result to `prefetched`.
template <size_t Bytes>
[[gnu::always_inline]] inline int touch(const void* memory) {
  const auto* bytes = static_cast<const uint8_t*>(memory);
  int seen = bytes[Bytes - 1];
#pragma GCC unroll 8
  for (size_t at = 0; at < Bytes - 1; at += kCacheLine) seen |= bytes[at];
  return seen;
}

// Sweeps the heap between two objects a little at a time, from inside a loop whose arithmetic hides the wait.
class Lookahead {
 public:
  Lookahead() = default;
  // It takes `steps` steps, unless the two are too far apart to belong together.
  Lookahead(const void* from, const void* to, int steps) {
    const size_t bytes = reinterpret_cast<uintptr_t>(to) - reinterpret_cast<uintptr_t>(from);
    if (!bytes || bytes > kMostBytes) return;
    next_ = static_cast<const char*>(from);
    stride_ = bytes / (2 * steps);
  }

  // What it reads may be free, or lie between allocations.
  [[gnu::no_sanitize("address")]] void step() {
    seen_ |= next_[0] | next_[stride_];
    next_ += 2 * stride_;
  }
  void finish() const { prefetched = seen_; }

 private:
  static constexpr size_t kMostBytes = 8192;

  const char* next_ = "";
  size_t stride_ = 0;
  int seen_ = 0;
};

}  // namespace tw
