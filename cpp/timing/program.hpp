// A program is the part of a motion that drives one target, as a flat tree: each group is followed by its
// subtree. Groups that only place their children in time have been dissolved into the children's `start`, so
// endless nodes are always at the top level.
#pragma once

#include "curve/curve.hpp"
#include "timing/kernel.hpp"

namespace tw {

// One bit for each part of a target's state that steps can change separately, such as position and scale.
using Channels = uint8_t;
constexpr int kChannelCount = 4;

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

struct TimeNode : Span<double> {
  double rate;           // runs a millisecond
  Curve* ease;           // null for linear
  const Kernel* kernel;  // null unless it registered itself
  KernelId kernelId;
  Param* params;
  uint32_t end;    // the index after this node's subtree
  int32_t parent;  // -1 at the top level
  int32_t memo;    // where the target keeps per-play notes on this node; the target assigns it
  uint32_t paramCount;
  uint16_t varying;  // a bit for each of its first params that is a column
  Channels changes;  // a group's are those of its steps
  Channels reads;    // what the changes depend on, other than themselves
  bool group, yoyo, accumulate;
  // The commonest timings: one run that takes time, and an endless yoyo without a gap.
  bool plainRun, endlessYoyo;
  bool absolute;  // at progress 1, what it changes no longer depends on the steps before it

  // Works out what follows from its times, which every block would otherwise do again.
  void classify() {
    rate = 1 / duration;
    plainRun = repeat == 0 && rate < kInfinity;
    endlessYoyo = yoyo && total == kInfinity && period == duration;
  }
  double eased(double phase) const { return ease ? ease->at(phase) : phase; }
};

class Program : public Shared {
 public:
  // Reads what web/timeline/program.ts wrote. Null if memory runs out.
  static Program* load(const double* words);
  ~Program() override;

  Buffer<TimeNode> nodes;
  // From the node at `spreadIndex` on, time counts from `spreadStart`, with each instance's stagger and
  // stretch.
  uint32_t spreadIndex = 0;
  double spreadStart = 0;
  // Outside these times, counted from the spread if that is at the top, the top-level nodes are at rest.
  double firstStart = kInfinity, lastEnd = -kInfinity;
  uint32_t columnCount = 0;
  Channels changes = 0, reads = 0;
  Channels absolute = 0;  // changed by absolute steps
  bool hasGroups = false, hasRelative = false, accumulates = false;
  // Set by the target, once it has assigned every node's `memo`.
  int32_t memoCount = -1;
  bool memoRequired = false;
  // The target's notes that hold for every play.
  Buffer<double> notes;
  uint64_t shape = 0;

  Buffer<Param> params;
  // Each param in all four lanes, for targets that want them so.
  Buffer<F4> splats;
};

}  // namespace tw
