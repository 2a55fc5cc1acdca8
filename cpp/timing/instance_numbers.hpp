// The timing and amounts that a layer has for each of its instances. They follow this header in one
// allocation: first rows of doubles, and then the columns again as floats, for SIMD.
#pragma once

#include <new>

#include "timing/track.hpp"
#include "timing/walk.hpp"

namespace tw {

struct alignas(16) InstanceNumbers : Allocated {
  // `data` holds rows of `width` (1 or kBlockLanes) numbers: stagger and stretch where the track has them,
  // then the program's columns. It copies `count` lanes from `first` on, of which `lanes` are real. Null if
  // memory runs out.
  static InstanceNumbers* create(const Track& track, const double* data, int width, Lanes lanes, int first,
                                 int count);
  static void operator delete(InstanceNumbers* numbers, std::destroying_delete_t /*tag*/) {
    destroyWithData(numbers);
  }
  size_t bytes() const { return count * laneBytes; }

  // Lanes are counted from `first`.
  double amount(uint32_t column, int lane) const {
    return exactColumns ? exactColumns[column * count + lane] : floatColumns[floatIndex(column, lane)];
  }
  // For each four lanes in turn, there is one quad of every column.
  size_t floatIndex(uint32_t column, int lane) const {
    return (lane & ~3) * columnCount + column * 4 + (lane & 3);
  }

  Spread spread;
  // Before and after this span of the track's time, nothing moves in any lane.
  double activeFrom = kInfinity, activeTo = -kInfinity;
  // Only a single instance, and amounts that accumulate, have doubles; only a block has floats.
  double* exactColumns = nullptr;
  float* floatColumns = nullptr;
  uint32_t columnCount = 0;
  int count = 0;
  // With its share of this header.
  size_t laneBytes = 0;
};

// The track's time at which the first lane of `spread` sees `time` on the clock of the top-level nodes.
TW_INLINE double trackTimeOf(const Row& row, const Spread& spread, double time) {
  if (row.program().spreadIndex) return time;
  return row.spreadStart - (spread.lead ? *spread.lead : 0) + time * (spread.stretch ? *spread.stretch : 1);
}

}  // namespace tw
