// Walks a program's timing tree, for one instance or a block of them, and hands each step its own time.
#pragma once

#include "timing/phase.hpp"

namespace tw {

// Each instance's own timing: it sees (time + lead) / stretch. Either array may be null.
struct Spread {
  const double* lead = nullptr;  // minus the stagger
  const double* stretch = nullptr;
  double leastLead = -kInfinity, mostLead = kInfinity;

  TW_INLINE double timeOfFirst(double time) const {
    if (lead) time += *lead;
    return stretch ? time / *stretch : time;
  }
  Spread from(int lane) const {
    return {lead ? lead + lane : nullptr, stretch ? stretch + lane : nullptr, leastLead, mostLead};
  }
};

// The times of a node, from those of its parent.
TW_INLINE Times timesOf(const TimeNode& node, const Times& outer) {
  const double offset = outer.offset - node.start;
  // A block whose lanes have all yet to start, or have all ended, needs only one time.
  const bool waits = outer.lanes && outer.most + offset < 0;
  const bool ended = outer.lanes && outer.least + offset >= node.total;
  if (waits || ended) return {nullptr, ended ? kInfinity : -kInfinity};
  return {outer.lanes, offset, outer.least, outer.most};
}

// Whether a goal has been reached, but for an ease's rounding.
inline bool arrives(double progress) { return abs(progress - 1) < 1e-14; }

// A kind of target derives from this, and applies its kernels in `step`.
class Walk {
 public:
  // `count` is 1, or a multiple of four up to kBlockLanes. With 1, times never have lanes.
  Walk(const Row& row, const Spread& spread, int count)
      : row_(row), program_(row.program()), spread_(spread), count_(count) {}

  // Visits the steps in order. `skipFinite` sends all but endless nodes to their end: reduced motion.
  void run(double time, bool skipFinite = false) {
    walkNodes(0, program_.nodes.size(), {nullptr, time}, skipFinite);
  }
  // Visits a node as it is at the end of its first run.
  void runEndOfRun(const TimeNode& node);
  // Visits what is in a section, as it is when waiting or ended.
  void runAtRest(const Section& section, SectionState rest) {
    walkInside(section, {nullptr, rest == kEnded ? kInfinity : -kInfinity}, false);
  }

 protected:
  ~Walk() = default;

  // `times` count from the end of the node's delay.
  virtual void step(const TimeNode& node, const Times& times) = 0;
  // Called before the current run of a node that accumulates, to apply the runs before it.
  virtual void earlierRuns(const TimeNode& /*node*/, const Times& /*times*/) {}
  // Called on coming to a section. Returns true if it has done what the section does, so that its nodes need
  // no visit.
  virtual bool standIn(const Section& /*section*/, SectionState /*state*/) { return false; }
  // Visits only the section's last goals. False if it is moving, or they do not suffice.
  bool runLastGoals(const Section& section, SectionState state);

  const Row& row_;
  const Program& program_;
  const Spread spread_;
  const int count_;

 private:
  void walkNodes(uint32_t first, uint32_t end, const Times& times, bool skipFinite);
  void walkSiblings(uint32_t first, uint32_t end, const Times& times, bool skipFinite);
  void walkSection(const Section& section, const Times& times, bool skipFinite);
  void walkInside(const Section& section, const Times& times, bool skipFinite);
  void walkEach(uint32_t first, uint32_t end, const Times& times, bool skipFinite);
  void walkSpread(uint32_t end, const Times& times, bool skipFinite);
  void walkGroup(const TimeNode& group, const Times& times);
};

// The program's time at which `node` first starts, for the first instance of `spread`.
double firstStartOf(const Row& row, const TimeNode& node, const Spread& spread);

}  // namespace tw
