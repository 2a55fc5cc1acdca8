// A row is one motion's numbers: for each node of its program, the times and the params. All the plays of
// that motion share it. Motions of one structure mostly differ in a few numbers, and a frame costs what it
// reads, so a row stores only those that are not as in its program's first row.
#pragma once

#include <new>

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

  // Reads MotionWords, and marks the columns among their params. Null if memory runs out.
  static Row* load(double* words);
  static void operator delete(Row* row, std::destroying_delete_t /*tag*/) { destroyWithData(row); }
  ~Row() override {
    delete cache;
    delete sections;
    deallocate(replaced_, program_->paramCount * sizeof(Param));
  }

  const Program& program() const { return *program_; }
  uint32_t nodeCount() const { return program_->nodes.size(); }
  TW_INLINE Span<double> span(const ProgramNode& node) const {
    const double* times = times_ + node.firstTime;
    const double start = times[0], duration = times[1], natural = times[2];
    if (node.plainRun) return {start, duration, duration, duration, 0, natural};
    if (node.endlessYoyo) return {start, duration, duration, kInfinity, kInfinity, natural};
    return {start, duration, times[3], times[4], times[5], natural};
  }
  TW_INLINE Span<double> span(uint32_t index) const { return span(program_->nodes[index]); }
  TW_INLINE TimeNode node(uint32_t index) const {
    const ProgramNode& node = program_->nodes[index];
    return {node, span(node), paramsOf(index), index};
  }
  const Param* paramsOf(uint32_t index) const { return paramLists()[index]; }
  size_t bytes() const { return bytes_; }

  // Makes room for `replaceParams`, since those it has may be shared. False if memory runs out.
  bool allowReplacing();
  // Takes those of all nodes, in order.
  void replaceParams(const double* params);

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
  static Row* create(Program& program, const MotionWords& motion, const Param* params);
  // For each node, where its params lie. These follow the row itself, and then come its own numbers.
  const Param** paramLists() const {
    return reinterpret_cast<const Param**>(reinterpret_cast<char*>(const_cast<Row*>(this)) + sizeof(Row));
  }

  const double* times_ = nullptr;
  Param* replaced_ = nullptr;
  uint32_t bytes_ = 0;
};

}  // namespace tw
