#include "tween/tween.hpp"

#include "bindings/bind.hpp"
#include "tween/easing.hpp"
#include "tween/lists.hpp"

namespace tw {
namespace {

// Room for a group's records and their results.
struct TweenTable : Shared {
  static constexpr HandleKind<TweenTable> kKind{"TweenTable"};

  Buffer<double> numbers;
};

double slots[kTweenSlots * kTweenSlotLength];

double* tweenSlotsAddress() { return slots; }

Handle<TweenTable> createTweenTable(int length) {
  auto* table = new TweenTable;
  if (!table || table->numbers.resize(length)) return publish(table);
  table->release();
  return {};
}

double* tweenTableAddress(TweenTable& table) { return table.numbers.data(); }

void evaluateTweenRecords(double* first, int length, double time) {
  evaluateTweens(first, first + length, time);
}

// The values go where `evaluateTweenRecords` puts them.
void blendTweenRecord(TweenHeader& record, double share, double mark) {
  auto* result = reinterpret_cast<TweenResult*>(after<double>(record) + record.bodyLength);
  blendTween(record, mark, share, result->values());
}

double interpolateList(Interpolation interpolation, const double* values, int count, double share) {
  return interpolate(interpolation, {values, count, false}, share);
}

}  // namespace

EMSCRIPTEN_BINDINGS(tween) {
  TW_BIND(tweenSlotsAddress);
  TW_BIND(createTweenTable);
  TW_BIND(tweenTableAddress);
  TW_BIND(evaluateTweenRecords);
  TW_BIND(blendTweenRecord);
  TW_BIND(interpolateList);
  TW_BIND(splineSegment);
  TW_BIND(tweenEasing);
}

}  // namespace tw
