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
  Table,      // TableEnds, then evenly spaced samples
  Bezier,     // BezierHandles
  Steps,      // StepCounts
  Points,     // pairs of position and value, in order of position
  Spring,     // a Spring
  Affine,     // an Affine
  Compose,    //
  Multiply,   //
  Mix,        // the weight
  Crossfade,  //
  Join,       // the place of the joint
};

// The values at exactly 0 and 1, which may leap from the samples beside them.
struct TableEnds {
  double start, end;
};

// The coordinates of the two inner control points.
struct BezierHandles {
  double x[2], y[2];
};

struct StepCounts {
  double steps;
  double jumpsAtStart;  // 0 or 1
  double jumps;
};

// The curve is offset + first(t) / divisor, with 1 - t for t if it is reversed.
struct Affine {
  double offset, divisor;
  double reversed;  // 0 or 1
};

struct Node {
  Op op;
  Family family;
  Mode mode;
  // How many numbers follow.
  int32_t count;
  // The distances to its arguments, in doubles.
  int32_t toFirst;
  int32_t toSecond;

  const double* numbers() const { return reinterpret_cast<const double*>(this + 1); }
  template <class Numbers>
  const Numbers& numbersAs() const {
    return *reinterpret_cast<const Numbers*>(this + 1);
  }
  // A table's samples, and the number of cells between them.
  const double* samples() const { return reinterpret_cast<const double*>(&numbersAs<TableEnds>() + 1); }
  int32_t cells() const { return static_cast<int32_t>(numbers() + count - samples()) - 1; }
  const Node& first() const { return neighbour(toFirst); }
  const Node& second() const { return neighbour(toSecond); }

 private:
  const Node& neighbour(int32_t distance) const {
    return *reinterpret_cast<const Node*>(reinterpret_cast<const double*>(this) + distance);
  }
};

// The room for the nodes of curves that are called directly; web/curves/tree.ts manages it.
constexpr int kNodeCacheBytes = 256 * 1024;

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
