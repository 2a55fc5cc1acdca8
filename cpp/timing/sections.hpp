// Sections keep a frame of a long sequence about as cheap as one of a short sequence. A long list of siblings
// is halved again and again, and a walk passes over each part that lies wholly before or after its time.
#pragma once

#include "timing/program.hpp"

namespace tw {

class Row;

// The first two are at rest: what the section does then does not depend on the time.
enum SectionState : uint8_t { kWaiting, kEnded, kMoving };

// A few goals that do all that a section at rest does, because they hide its other steps or those do nothing.
struct LastGoals {
  struct Goal {
    uint32_t node : 31;
    // It holds its first state, and not its last.
    uint32_t waits : 1;
  };

  bool suffice;
  uint8_t count;
  Goal list[kChannelCount];
};

// Siblings in a row, with their subtrees.
struct Section {
  double firstStart, lastEnd;  // in the siblings' time
  uint32_t first, end;         // node indexes
  uint32_t index;              // among all the row's sections
  uint32_t secondHalf;         // 0 if it is not halved; the first half comes right after it
  Channels changes, reads;
  LastGoals goals[2];  // when waiting, and when ended
};

class Sections : public Allocated {
 public:
  // Lists of up to this many nodes are just walked.
  static constexpr uint32_t kMostWithout = 32;

  // Gives a row its sections, if it is long enough to need them. False if memory runs out.
  static bool addTo(Row& row);

  // The section that holds all the siblings that start at node `first`, or null.
  const Section* ofSiblings(uint32_t first) const {
    return rootAt_[first] < 0 ? nullptr : &all[rootAt_[first]];
  }

  // Each comes before all those inside it.
  Buffer<Section> all;

 private:
  bool divide(const Row& row, uint32_t first, uint32_t end);

  Buffer<int32_t> rootAt_;
};

}  // namespace tw
