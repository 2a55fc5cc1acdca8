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

// Where tweens that are updated one by one keep their records; web/tween/alone.ts manages it.
double slots[64 * 32];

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
void blendTweenRecord(TweenHeader& record, int length, double share, double mark) {
  blendTween(record, mark, share, reinterpret_cast<double*>(&record) + length + 2);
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
