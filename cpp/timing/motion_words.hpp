// A motion as web/timeline/compile/program.ts writes it, all in doubles: a header, the nodes, the params, and
// for each column the index of the param that reads it.
#pragma once

#include <cstdint>
#include <span>

namespace tw {

// See ProgramNode.
enum NodeFlag {
  kGroup = 1,
  kYoyo = 2,
  kAccumulate = 4,
  kGoal = 8,
  kInverted = 16,
  kJumps = 32,
  kPinned = 64
};

struct NodeWords {
  double start, duration, gap, total, repeat, natural, curve, kernel, paramCount, end, parent, changes, reads;
  double deferred, keysAt, flags;
};

struct MotionWords {
  double nodeCount, paramCount, columnCount, spreadIndex, spreadStart;

  std::span<const NodeWords> nodes() const {
    return {reinterpret_cast<const NodeWords*>(this + 1), static_cast<size_t>(nodeCount)};
  }
  std::span<const double> params() const {
    return {reinterpret_cast<const double*>(nodes().data() + nodes().size()),
            static_cast<size_t>(paramCount)};
  }
  std::span<const double> columnReaders() const {
    return {params().data() + params().size(), static_cast<size_t>(columnCount)};
  }
};

}  // namespace tw
