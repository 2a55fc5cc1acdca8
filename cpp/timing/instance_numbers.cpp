#include "timing/instance_numbers.hpp"

#include <new>

namespace tw {
namespace {

void findBounds(const Row& row, InstanceNumbers& numbers) {
  Spread& spread = numbers.spread;
  spread.leastLead = kInfinity;
  spread.mostLead = -kInfinity;
  for (int lane = 0; lane < numbers.count; ++lane) {
    const double lead = spread.lead ? spread.lead[lane] : 0;
    spread.leastLead = min(spread.leastLead, lead);
    spread.mostLead = max(spread.mostLead, lead);
    numbers.activeFrom = min(numbers.activeFrom, trackTimeOf(row, spread.from(lane), row.firstStart));
    numbers.activeTo = max(numbers.activeTo, trackTimeOf(row, spread.from(lane), row.lastEnd));
  }
}

}  // namespace

InstanceNumbers* InstanceNumbers::create(const Track& track, const double* data, int width, Lanes lanes,
                                         int first, int count) {
  const Program& program = track.program();
  const bool exact = width == 1 || program.accumulates;
  const size_t timingRows = track.staggered + track.stretched;
  const size_t doubleRows = timingRows + (exact ? program.columnCount : 0);
  const size_t floatRows = width > 1 ? program.columnCount : 0;
  // The header is counted as a share of each lane, so that `allocate` can refuse a product that overflows.
  const size_t laneBytes =
      doubleRows * sizeof(double) + floatRows * sizeof(float) + (sizeof(InstanceNumbers) + count - 1) / count;
  void* memory = allocate(count, laneBytes);
  if (!memory) return nullptr;

  auto* numbers = ::new (memory) InstanceNumbers;
  auto* doubles = reinterpret_cast<double*>(numbers + 1);
  numbers->columnCount = program.columnCount;
  numbers->count = count;
  numbers->laneBytes = laneBytes;
  if (track.staggered) numbers->spread.lead = doubles;
  if (track.stretched) numbers->spread.stretch = doubles + (timingRows - 1) * count;
  if (exact) numbers->exactColumns = doubles + timingRows * count;
  if (floatRows) numbers->floatColumns = reinterpret_cast<float*>(doubles + doubleRows * count);

  // Lanes that the layer leaves alone copy a real one, so that they widen no bound.
  const int realLane = __builtin_ctzll(lanes);
  for (size_t row = 0; row < timingRows + program.columnCount; ++row) {
    for (int lane = 0; lane < count; ++lane) {
      const double value = data[row * width + (has(lanes, first + lane) ? first + lane : realLane)];
      if (row < doubleRows) doubles[row * count + lane] = row == 0 && track.staggered ? -value : value;
      if (row >= timingRows && floatRows)
        numbers->floatColumns[numbers->floatIndex(row - timingRows, lane)] = value;
    }
  }
  findBounds(*track.row, *numbers);
  return numbers;
}

}  // namespace tw
