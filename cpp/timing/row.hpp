// A row is one motion's numbers: for each node of its program, the times and the params. They lie in one
// allocation, which all the plays of that motion share.
#pragma once

#include "timing/sections.hpp"

namespace tw {

// When a node plays, for one lane or two.
template <class L>
struct Span {
  L start;     // in the parent's time
  L duration;  // of one run
  L period;    // a run and the gap after it
  L total;
  L repeat;
  L natural;  // a group's: the length of its children's time
};

// A node's structure together with one row's numbers, as walkers see it. It is a temporary: a node is known
// by its `index`, never by its address. `params` lasts as long as the row.
struct TimeNode : ProgramNode, Span<double> {
  const Param* params;
  uint32_t index;
};

// What a kind of target has worked out from a row's numbers, and keeps for all its plays.
struct RowCache : Allocated {
  virtual ~RowCache() = default;
};

class Row final : public Shared {
  // First, where it fills the gap before the doubles.
  Ref<Program> program_;

 public:
  static constexpr HandleKind<Row> kKind{"Row"};

  // Reads MotionWords. Null if memory runs out.
  static Row* load(const double* words);
  ~Row() override {
    delete cache;
    delete sections;
  }

  const Program& program() const { return *program_; }
  uint32_t nodeCount() const { return program_->nodes.size(); }
  TW_INLINE Span<double> span(const ProgramNode& node) const {
    const double* times = &params()[node.firstTime].value;
    const double start = times[0], duration = times[1], natural = times[2];
    if (node.plainRun) return {start, duration, duration, duration, 0, natural};
    if (node.endlessYoyo) return {start, duration, duration, kInfinity, kInfinity, natural};
    return {start, duration, times[3], times[4], times[5], natural};
  }
  TW_INLINE Span<double> span(uint32_t index) const { return span(program_->nodes[index]); }
  TW_INLINE TimeNode node(uint32_t index) const {
    const ProgramNode& node = program_->nodes[index];
    return {node, span(node), params() + node.firstParam, index};
  }
  // Those of all nodes, in order. The numbers follow the row itself.
  const Param* params() const {
    return reinterpret_cast<const Param*>(reinterpret_cast<const char*>(this) + sizeof(Row));
  }
  Param* params() { return reinterpret_cast<Param*>(reinterpret_cast<char*>(this) + sizeof(Row)); }
  size_t bytes() const { return sizeof(Row) + program_->numberCount * sizeof(double); }

  // When the program's spread begins.
  double spreadStart = 0;
  // Outside these times, counted from the spread if that is at the top, the top-level nodes are at rest.
  double firstStart = kInfinity, lastEnd = -kInfinity;
  // Null until the target needs one.
  RowCache* cache = nullptr;
  // Null unless it has many nodes.
  Sections* sections = nullptr;

 private:
  Row() = default;
};

}  // namespace tw
