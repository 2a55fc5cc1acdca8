// The keys of a keyframes step, as web/keyframes/table.ts writes them. The step is an ordinary one, of any
// family, played at full progress; this table follows its own params, and says what one of its amounts is at
// each progress.
#pragma once

#include "timing/kernel.hpp"

namespace tw {

enum class Interpolation : uint8_t { kStep, kLinear, kSmooth, kCubic };

// After this header come
//   - a record for each key: its time, its value, and if it is cubic, its in and out tangents. Any number but
//     the time may be a column;
//   - for each ease, where its nodes start, counted in doubles from the header;
//   - those nodes.
struct KeyTable {
  double keyCount;  // at least 2
  // The amount is this many of the step's params, from this one on. Four are a quaternion.
  double width, firstAmount;
  double interpolation;
  double easeCount;  // 0, 1, or one for each interval
  Switch hasColumns;
  // The key that was last found, where the next search looks first. No result depends on it.
  mutable double recentKey;
};

}  // namespace tw
