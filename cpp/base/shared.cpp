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

// The table grows by pages, since doubling one array would be refused while much memory was still free.
constexpr size_t kPageSlots = 256;
constexpr size_t kPageBytes = kPageSlots * sizeof(Slot);

struct Pages : Buffer<Slot*> {
  ~Pages() {
    for (Slot* page : *this) deallocate(page, kPageBytes);
  }
};

Pages pages;
// Slot 0 is never used, so that 0 can mean none.
uint32_t firstFree = 0;
size_t tableBytes = 0;

size_t slotCount() { return pages.size() * kPageSlots; }

Slot& slotAt(size_t index) { return pages[index / kPageSlots][index % kPageSlots]; }

bool addFreeSlots() {
  const size_t first = slotCount();
  if (first == 1U << kHandleIndexBits) return false;
  const size_t before = usedBytes();
  auto* page = static_cast<Slot*>(allocate(kPageBytes));
  if (!page || !pages.push(page)) {
    deallocate(page, kPageBytes);
    return false;
  }
  tableBytes += usedBytes() - before;
  for (size_t index = slotCount() - 1; index >= first && index > 0; --index) {
    slotAt(index).nextFree = firstFree;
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
  Slot& slot = slotAt(slot_);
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
  Slot& slot = slotAt(firstFree);
  firstFree = slot.nextFree;
  slot.object = object;
  slot.kind = kind;
  return static_cast<double>(static_cast<int64_t>(slot.generation) << kHandleIndexBits | object->slot_);
}

Shared* lookUpAs(double handle, const char* kind) {
  if (!(handle > 0 && handle < 0x1p53)) return nullptr;
  const auto bits = static_cast<int64_t>(handle);
  const auto index = static_cast<size_t>(bits & ((1 << kHandleIndexBits) - 1));
  if (index >= slotCount()) return nullptr;
  const Slot& slot = slotAt(index);
  if (slot.generation != bits >> kHandleIndexBits) return nullptr;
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
