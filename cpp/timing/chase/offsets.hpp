// The layer of a chase reaches its goals at once, and then adds offsets, which start as the way back to where
// the target was and spring to nothing. So any goal step can be chased, with no code of its own.
#pragma once

#include "timing/chase/spring.hpp"
#include "timing/phase.hpp"

namespace tw {

class Layer;

// Numbers are grouped in threes, as vectors: a position, a rotation and a scale, or a colour.
constexpr int kMostOffsets = 9;

// Some numbers for each of the lanes in question: all those of the first number, then those of the second. A
// pose has one more than it has offsets.
struct LaneNumbers {
  alignas(16) double numbers[(kMostOffsets + 1) * kBlockLanes];
};

class Offsets : public Allocated {
 public:
  virtual ~Offsets() = default;

  // Writes those of the vectors that move, for `count` lanes from `lane` on, counted from the layer's first.
  // It is virtual so that only apps which chase start its code.
  virtual void write(const Layer& layer, double time, int lane, int count, LaneNumbers& out) const;
  bool moves(int vector) const { return movingVectors >> vector & 1; }

  SpringPath path;
  // The track's time at which the last lane comes to rest.
  double end = 0;
  // Only while another chase measures this one's velocity: see SpringPath::at.
  double lead = 0;
  int numberCount = 0;
  uint32_t movingVectors = 0;
  // For each number: every lane's offset at the start, and then its velocity, in the lane's own time.
  Buffer<double> starts;
};

}  // namespace tw
