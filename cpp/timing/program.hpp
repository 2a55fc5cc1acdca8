// A program is the structure of the part of a motion that drives one target, as a flat tree: each group is
// followed by its subtree. Times and amounts are a Row's, so all motions of one structure share it. Groups
// that only place their children in time have been dissolved into the children's starts, so endless nodes are
// always at the top level.
#pragma once

#include <optional>

#include "curve/curve.hpp"
#include "timing/channels.hpp"
#include "timing/kernel.hpp"
#include "timing/motion_words.hpp"

namespace tw {

// A step, a group or a marker, without its numbers. Walkers copy it, and beyond 32 bytes a copy becomes a
// call.
struct ProgramNode {
  Curve* ease;     // null for linear
  uint32_t end;    // the index after this node's subtree
  int32_t parent;  // -1 at the top level
  // Where its times lie among those of all nodes, and likewise its params.
  uint32_t firstTime;
  uint32_t firstParam;
  uint32_t paramCount;
  KernelId kernelId;
  Channels changes;  // a group's are those of its steps
  // What the changes depend on, beyond each channel's own earlier value.
  Channels reads;
  // What a goal that jumps leaves alone until it starts. In its other channels it holds its first state.
  Channels deferred;
  // For keyframes, where the table of keys starts among its params; otherwise 0.
  uint8_t keysAt;
  bool group : 1, yoyo : 1, accumulate : 1;
  bool goal : 1;      // at progress 1, what it changes no longer depends on the steps before it
  bool absolute : 1;  // a goal that is not inverted, and so covers what lies beneath its play
  bool inverted : 1;  // its progress runs from 1 to 0
  bool jumps : 1;     // a goal that does not depend on the steps before it at any progress
  bool pinned : 1;    // its progress is always 1
  // The commonest timings: one run that takes time, and an endless yoyo without a gap.
  bool plainRun : 1, endlessYoyo : 1;

  // The other times of those two follow from their start, duration and natural length.
  bool hasShortSpan() const { return plainRun || endlessYoyo; }
  double eased(double phase) const { return ease ? ease->at(phase) : phase; }
  // Its progress, given the eased phase, or 0 before it starts.
  template <class L>
  TW_INLINE L directed(L progress) const {
    return pinned ? splat<L>(1) : inverted ? splat<L>(1) - progress : progress;
  }
  // Whether it is a goal that does nothing at this time of its own, and this progress.
  bool isIdleAt(double time, double progress) const {
    return goal && (jumps ? time < 0 && deferred == changes : progress == 0);
  }
};

// How many times a row holds for a node.
constexpr uint32_t kShortSpanTimes = 3, kFullSpanTimes = 6;

class Program final : public Shared {
 public:
  // A new reference to the program that has this motion's structure. Null if memory runs out.
  static Program* acquire(const MotionWords& motion);
  ~Program() override;

  Buffer<ProgramNode> nodes;
  // From this node on, time counts from the row's `spreadStart`, with each instance's stagger and stretch.
  uint32_t spreadIndex = 0;
  uint32_t timeCount = 0, paramCount = 0, columnCount = 0;
  // The numbers of its first row, which later rows share where theirs are the same.
  Buffer<double> firstTimes;
  Buffer<Param> firstParams;
  Channels changes = 0, reads = 0;
  Channels absolute = 0;  // changed by absolute steps
  Channels deferred = 0;
  bool hasGroups = false, hasGoals = false, hasRelative = false, accumulates = false;
  // Those of its kernels together. The kind of target that knows them fills this in.
  mutable std::optional<KernelTraits> traits;

 private:
  static Program* create(const MotionWords& motion);
  bool describes(const MotionWords& motion) const;
  void summarize();

  uint32_t cacheIndex_ = 0;
};

}  // namespace tw
