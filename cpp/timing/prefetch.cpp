// Evaluating an object follows a chain of pointers, and in a large scene each link is a cache miss. Following
// one link of every stack before the next lets the misses overlap.
#include "timing/prefetch.hpp"

#include "timing/stack.hpp"

namespace tw {
namespace {

constexpr size_t kCacheLine = 64;
// A longer program is read in order, which the processor foresees by itself.
constexpr size_t kMostBytes = 8 * kCacheLine;

void touch(const void* memory, size_t bytes) {
  const auto* first = static_cast<const uint8_t*>(memory);
  const uint8_t* last = first + bytes - 1;
  int seen = *last;
  for (; first < last; first += kCacheLine) seen |= *first;
  prefetched = seen;
}

}  // namespace

void Stack::prefetch(Stack* const* stacks, int count, size_t bytes) {
  const Layer* layers[kMostPrefetched];
  int found = 0;
  for (int index = 0; index < count; ++index) {
    if (stacks[index]) touch(stacks[index], bytes);
  }
  for (int index = 0; index < count; ++index) {
    const Stack* stack = stacks[index];
    if (stack && stack->layers_.size()) touch(layers[found++] = stack->layers_.end()[-1], sizeof(Layer));
  }
  for (int index = 0; index < found; ++index) {
    const Layer& layer = *layers[index];
    if (!layer.track) continue;
    touch(layer.track.get(), sizeof(Track));
    touch(layer.track->row.get(), min(layer.track->row->bytes(), kMostBytes));
  }
}

}  // namespace tw
