// Counts how often playback passes each marker between two times, however many runs lie between.
#pragma once

#include <span>

#include "timing/row.hpp"

namespace tw {

// The directions in which a marker counts; it has them as its `changes`.
enum Direction : Channels { kForward = 1, kBackward = 2 };

// A marker is crossed on arriving at it.
struct CrossedMarker {
  double marker;  // its place among the row's steps
  double count;
  double time;  // the program's, at about the first crossing
};

// Readies a row whose steps are all markers. False if memory runs out.
bool prepareCrossings(Row& row);
// Lists the markers that are crossed, in the order in which they first are.
void findCrossings(Row& row, double from, double to);
// That list. It lasts until the row's next search.
std::span<const CrossedMarker> crossingsOf(const Row& row);

}  // namespace tw
