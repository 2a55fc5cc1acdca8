// A curve's compiled form: a block of nodes, the root first, each followed by its numbers. Nodes name their
// arguments by distance, so a block can be copied anywhere and a shared part is stored once.
// web/curves/tree.ts writes it, and limits its depth.
#pragma once

#include "curve/families.hpp"

namespace tw {

// Beside each op, its numbers.
enum class Op : uint8_t {
  Family,     // the parameter
  Linear,     //
  Table,      // f(0), f(1), then evenly spaced samples
  Bezier,     // x1, x2, y1, y2
  Steps,      // the steps, the jumps at the start (0 or 1), all the jumps
  Points,     // pairs of position and value, in order of position
  Spring,     // a Spring
  Affine,     // offset, divisor, reversed (0 or 1): offset + first(t or 1 - t) / divisor
  Compose,    //
  Multiply,   //
  Mix,        // the weight
  Crossfade,  //
  Join,       // the place of the joint
};

struct Node {
  Op op;
  Family family;
  Mode mode;
  // Of numbers.
  int32_t count;
  // In doubles from this node.
  int32_t toFirst;
  int32_t toSecond;

  const double* numbers() const { return reinterpret_cast<const double*>(this + 1); }
  const Node& first() const { return neighbour(toFirst); }
  const Node& second() const { return neighbour(toSecond); }

 private:
  const Node& neighbour(int32_t distance) const {
    return *reinterpret_cast<const Node*>(reinterpret_cast<const double*>(this) + distance);
  }
};

// The most values that one call of `applyLanes` takes.
constexpr int kCurveBlock = 64;

// Unlike clamp01, this turns NaN into 0, so that the result is safe to index with.
template <class L>
TW_INLINE L asTime(L x) {
  return min(max(L{}, x), splat<L>(1));
}

// Everywhere, t is in [0, 1].
double nodeValue(const Node& node, double t);
double nodeSlope(const Node& node, double t);

// Eases `count` groups of four in place.
void applyLanes(const Node& node, F4* values, int count);
// The same for groups of two, in doubles.
void applyPairs(const Node& node, D2* values, int count);

}  // namespace tw
