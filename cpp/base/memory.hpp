// Checked allocation. The core has no exceptions, so `new` and the standard containers would abort when
// memory runs out; everything here reports the failure to its caller instead.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tw {

// Zeroed memory for `count` items, aligned for SIMD, or null.
void* allocate(size_t count, size_t itemBytes = 1);
// `bytes` is what was asked for. Keeping it beside each allocation would add a tenth to what a frame reads.
void deallocate(void* memory, size_t bytes);
// Moves the first `keptCount` items of `memory` to a larger allocation, or returns null and leaves it be.
void* reallocate(void* memory, size_t oldCount, size_t keptCount, size_t count, size_t itemBytes);
// The bytes allocated and not yet freed.
size_t usedBytes();
// How many allocations there have been, modulo 2^32. Any of them may have grown memory.
uint32_t allocationCount();

// A base for classes whose `new` gives zeroed, aligned memory, and null when there is none.
struct Allocated {
  static void* operator new(size_t bytes) noexcept { return allocate(bytes); }
  static void operator delete(void* memory, size_t bytes) noexcept { deallocate(memory, bytes); }
};

// For the `operator delete` of a class that has data after it in one allocation, of `bytes()` in all.
template <class T>
void destroyWithData(T* object) {
  const size_t bytes = object->bytes();
  object->~T();
  deallocate(object, bytes);
}

// A growable array of plain data.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() = default;
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { deallocate(static_cast<void*>(items_), capacity_ * kItemBytes); }

  // Keeps the contents. Items that were never written are zero.
  [[nodiscard]] bool resize(size_t size) {
    if (size > capacity_ && !reserve(size)) return false;
    size_ = size;
    return true;
  }
  [[nodiscard]] bool assign(const T* items, size_t count) {
    if (!resize(count)) return false;
    for (size_t i = 0; i < count; ++i) items_[i] = items[i];
    return true;
  }
  [[nodiscard]] bool push(const T& item) {
    if (size_ == capacity_ && !reserve(size_ + size_ / 2 + 2)) return false;
    items_[size_++] = item;
    return true;
  }
  void truncate(size_t size) { size_ = size; }
  // Frees the memory too.
  void clear() {
    deallocate(static_cast<void*>(items_), capacity_ * kItemBytes);
    items_ = nullptr;
    size_ = capacity_ = 0;
  }

  size_t size() const { return size_; }
  T* data() const { return items_; }
  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  T& operator[](size_t index) const { return items_[index]; }

 private:
  static constexpr size_t kItemBytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer

  bool reserve(size_t capacity) {
    void* moved = reallocate(static_cast<void*>(items_), capacity_, size_, capacity, kItemBytes);
    if (!moved) return false;
    items_ = static_cast<T*>(moved);
    capacity_ = capacity;
    return true;
  }

  T* items_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace tw
