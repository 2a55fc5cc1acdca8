// Counts how often playback passes each marker between two times, however many runs lie between.
#pragma once

#include "timing/row.hpp"

namespace tw {

// The directions in which a marker counts; it has them as its `changes`.
enum Direction : Channels { kForward = 1, kBackward = 2 };

// Every step of `row` is a marker with three params, which receive the count, the program's time at about
// the first crossing, and a rank that orders equal times. A marker is crossed on arriving at it. Returns
// whether any was.
bool countCrossings(Row& row, double from, double to);

}  // namespace tw
