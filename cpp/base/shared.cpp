#include "base/shared.hpp"

namespace tw {
namespace {

// Handles must stay below 2^53 to be exact as doubles.
constexpr uint32_t kGenerationMask = (1U << (53 - kHandleIndexBits)) - 1;

struct Slot {
  Shared* object;
  // Kept here so that a look-up does not fetch the object from memory.
  const char* kind;
  uint32_t generation;
  uint32_t nextFree;
};

// Slot 0 is never used, so that 0 can mean none.
Buffer<Slot> slots;
uint32_t firstFree = 0;
size_t tableBytes = 0;

bool addFreeSlots() {
  const size_t first = slots.size() ? slots.size() : 1;
  const size_t size = first * 2 + 254;
  const size_t before = usedBytes();
  if (size > 1U << kHandleIndexBits || !slots.resize(size)) return false;
  tableBytes += usedBytes() - before;
  for (size_t index = size - 1; index >= first; --index) {
    slots[index].nextFree = firstFree;
    firstFree = index;
  }
  return true;
}

// Whether `kind` is `wanted`, or extends it.
bool isKindOf(const char* kind, const char* wanted) {
  if (kind == wanted || !*wanted) return true;
  for (; *wanted; ++kind, ++wanted) {
    if (*kind != *wanted) return false;
  }
  return *kind == '.' || !*kind;
}

}  // namespace

Shared::~Shared() {
  if (!slot_) return;
  Slot& slot = slots[slot_];
  slot = {nullptr, nullptr, (slot.generation + 1) & kGenerationMask, firstFree};
  firstFree = slot_;
}

void Shared::release() {
  if (--references_ == 0) delete this;
}

double publishAs(Shared* object, const char* kind) {
  if (!object) return 0;
  if (!firstFree && !addFreeSlots()) {
    object->release();
    return 0;
  }
  object->slot_ = firstFree;
  Slot& slot = slots[firstFree];
  firstFree = slot.nextFree;
  slot.object = object;
  slot.kind = kind;
  return static_cast<double>(static_cast<int64_t>(slot.generation) << kHandleIndexBits | object->slot_);
}

Shared* lookUpAs(double handle, const char* kind) {
  if (!(handle > 0 && handle < 0x1p53)) return nullptr;
  const auto bits = static_cast<int64_t>(handle);
  const auto index = static_cast<size_t>(bits & ((1 << kHandleIndexBits) - 1));
  if (index >= slots.size() || slots[index].generation != bits >> kHandleIndexBits) return nullptr;
  const Slot& slot = slots[index];
  return slot.object && isKindOf(slot.kind, kind) ? slot.object : nullptr;
}

size_t handleTableBytes() { return tableBytes; }

bool retainHandle(Handle<Shared> handle) {
  Shared* object = lookUp(handle);
  if (object) object->retain();
  return object != nullptr;
}

void releaseHandle(Handle<Shared> handle) { resolve(handle)->release(); }

}  // namespace tw
