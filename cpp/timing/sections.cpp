#include "timing/sections.hpp"

#include <initializer_list>

#include "timing/walk.hpp"

namespace tw {
namespace {

// A section of up to this many nodes is not halved.
constexpr uint32_t kMostUndivided = 16;

class LastGoalFinder final : public Walk {
 public:
  explicit LastGoalFinder(const Row& row) : Walk(row, {}, 1) {}

  LastGoals find(const Section& section, SectionState rest) {
    runAtRest(section, rest);
    goals_.suffice = !unsettled_;
    return goals_;
  }

 private:
  void step(const TimeNode& node, const Times& times) override {
    const double progress = progressAt(node, times.offset);
    if (node.isIdleAt(times.offset, progress)) return;
    const bool waits = times.offset < 0;
    // Walk::runLastGoals can show a goal only as it is before its start, or at its end.
    const bool settled = progress == progressAt(node, waits ? -kInfinity : kInfinity);
    const bool replaces = node.jumps ? !(waits && node.deferred) : arrives(progress);
    const bool hides = node.goal && !(node.reads & ~node.changes) && settled && replaces;
    uint8_t kept = 0;
    for (const LastGoals::Goal goal : std::span(goals_.list, goals_.count)) {
      if (!hides || program_.nodes[goal.node].changes & ~node.changes) goals_.list[kept++] = goal;
    }
    goals_.count = kept;
    if (hides && kept < kChannelCount) {
      goals_.list[goals_.count++] = {node.index, waits};
      unsettled_ &= ~node.changes;
    } else {
      unsettled_ |= node.changes;
    }
  }

  void earlierRuns(const TimeNode& node, const Times& times) override {
    if (times.offset >= 0) unsettled_ |= node.changes;
  }

  bool standIn(const Section& section, SectionState state) override { return runLastGoals(section, state); }

  LastGoals goals_{};
  // The channels that have been changed in some other way since their last goal.
  Channels unsettled_ = 0;
};

// The sibling that starts the second half, or `end` if there is only one.
uint32_t middleOf(const Program& program, uint32_t first, uint32_t end) {
  uint32_t middle = program.nodes[first].end;
  while (middle < (first + end) / 2 && program.nodes[middle].end < end) middle = program.nodes[middle].end;
  return middle;
}

}  // namespace

bool Sections::divide(const Row& row, uint32_t first, uint32_t end) {
  const Program& program = row.program();
  const uint32_t index = all.size();
  Section section{kInfinity, -kInfinity, first, end, index, 0, 0, 0, {}};
  for (uint32_t sibling = first; sibling < end; sibling = program.nodes[sibling].end) {
    const Span<double> span = row.span(sibling);
    section.firstStart = min(section.firstStart, span.start);
    section.lastEnd = max(section.lastEnd, span.start + span.total);
    section.changes |= program.nodes[sibling].changes;
    section.reads |= program.nodes[sibling].reads;
  }
  if (!all.push(section)) return false;
  const uint32_t middle = middleOf(program, first, end);
  if (end - first <= kMostUndivided || middle == end) return true;
  if (!divide(row, first, middle)) return false;
  all[index].secondHalf = all.size();
  return divide(row, middle, end);
}

bool Sections::addTo(Row& row) {
  const Program& program = row.program();
  const uint32_t nodeCount = row.nodeCount();
  if (nodeCount <= kMostWithout) return true;
  Sections* sections = row.sections = new Sections;
  if (!sections || !sections->rootAt_.resize(nodeCount)) return false;
  for (uint32_t first = 0; first < nodeCount; ++first) {
    const int32_t parent = program.nodes[first].parent;
    const uint32_t end = parent < 0 ? nodeCount : program.nodes[parent].end;
    // The groups around the spread are left out, since what they hold differs by instance even at rest.
    const bool divided = static_cast<uint32_t>(parent + 1) == first && first >= program.spreadIndex &&
                         end - first > kMostWithout;
    sections->rootAt_[first] = divided ? static_cast<int32_t>(sections->all.size()) : -1;
    if (divided && !sections->divide(row, first, end)) return false;
  }
  // From the inside out, so that each builds on its parts.
  for (size_t index = sections->all.size(); program.hasGoals && index-- > 0;) {
    Section& section = sections->all[index];
    for (const SectionState rest : {kWaiting, kEnded})
      section.goals[rest] = LastGoalFinder(row).find(section, rest);
  }
  return true;
}

}  // namespace tw
