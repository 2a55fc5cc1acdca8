#include "timing/walk.hpp"

#include <algorithm>

namespace tw {
namespace {

// The first phase at which a group's ease reaches `progress`, if the ease only rises.
double phaseOfProgress(const TimeNode& group, double progress) {
  if (!group.ease || progress <= 0) return progress;
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < 48; ++halving) {
    const double middle = (low + high) / 2;
    (group.ease->at(middle) < progress ? low : high) = middle;
  }
  return high;
}

SectionState stateOf(const Section& section, const Times& times, bool skipFinite) {
  if (skipFinite) return section.lastEnd < kInfinity ? kEnded : kMoving;
  if ((times.lanes ? times.most : 0) + times.offset < section.firstStart) return kWaiting;
  return (times.lanes ? times.least : 0) + times.offset > section.lastEnd ? kEnded : kMoving;
}

}  // namespace

void Walk::runEndOfRun(const TimeNode& node) {
  TimeNode once = node;
  once.repeat = 0;
  once.total = once.duration;
  once.endlessYoyo = false;
  if (!node.group) return step(once, {nullptr, kInfinity});
  walkNodes(node.index + 1, node.end, {nullptr, childTimeAt(once, kInfinity)}, false);
}

void Walk::walkNodes(uint32_t first, uint32_t end, const Times& times, bool skipFinite) {
  // A program has one spread, and all that follows it lies inside it.
  if (first == program_.spreadIndex) return walkSpread(end, times, skipFinite);
  walkSiblings(first, end, times, skipFinite);
}

void Walk::walkSiblings(uint32_t first, uint32_t end, const Times& times, bool skipFinite) {
  const Section* section = row_.sections && first < end ? row_.sections->ofSiblings(first) : nullptr;
  if (section) return walkSection(*section, times, skipFinite);
  walkEach(first, end, times, skipFinite);
}

void Walk::walkSection(const Section& section, const Times& times, bool skipFinite) {
  if (!standIn(section, stateOf(section, times, skipFinite))) walkInside(section, times, skipFinite);
}

void Walk::walkInside(const Section& section, const Times& times, bool skipFinite) {
  if (!section.secondHalf) return walkEach(section.first, section.end, times, skipFinite);
  walkSection(row_.sections->all[section.index + 1], times, skipFinite);
  walkSection(row_.sections->all[section.secondHalf], times, skipFinite);
}

bool Walk::runLastGoals(const Section& section, SectionState state) {
  if (state == kMoving || !section.goals[state].suffice) return false;
  const LastGoals& goals = section.goals[state];
  for (const LastGoals::Goal goal : std::span(goals.list, goals.count))
    step(row_.node(goal.node), {nullptr, goal.waits ? -kInfinity : kInfinity});
  return true;
}

void Walk::walkEach(uint32_t first, uint32_t end, const Times& times, bool skipFinite) {
  for (uint32_t index = first; index < end; index = program_.nodes[index].end) {
    const TimeNode node = row_.node(index);
    const Times own =
        skipFinite && node.total != kInfinity ? Times{nullptr, kInfinity} : timesOf(node, times);
    if (node.accumulate) earlierRuns(node, own);
    if (node.group) {
      walkGroup(node, own);
    } else {
      step(node, own);
    }
  }
}

void Walk::walkSpread(uint32_t end, const Times& times, bool skipFinite) {
  Times spread = times;
  spread.offset -= row_.spreadStart;
  alignas(16) double lanes[kBlockLanes];
  if (count_ == 1) {
    spread.offset = spread_.timeOfFirst(spread.offset);
  } else if (!times.lanes && abs(times.offset) == kInfinity) {
    spread = times;
  } else if (spread_.stretch || (spread_.lead && times.lanes)) {
    D2 least = splat<D2>(kInfinity);
    D2 most = -least;
    for (int lane = 0; lane < count_; lane += 2) {
      D2 time = splat<D2>(spread.offset);
      if (times.lanes) time += load<D2>(times.lanes + lane);
      if (spread_.lead) time += load<D2>(spread_.lead + lane);
      if (spread_.stretch) time /= load<D2>(spread_.stretch + lane);
      store(lanes + lane, time);
      least = min(least, time);
      most = max(most, time);
    }
    spread = {lanes, 0, min(least[0], least[1]), max(most[0], most[1])};
  } else if (spread_.lead) {
    spread = {spread_.lead, spread.offset, spread_.leastLead, spread_.mostLead};
  }
  walkSiblings(program_.spreadIndex, end, spread, skipFinite);
}

// Out of line for speed: a walk without groups then sets aside no room for their times.
[[gnu::noinline]] void Walk::walkGroup(const TimeNode& group, const Times& times) {
  alignas(16) double lanes[kBlockLanes];
  Times inner{times.lanes ? lanes : nullptr, 0};
  if (times.lanes) {
    childTimesAt(group, times, count_, lanes);
    if (row_.sections) {
      const auto [least, most] = std::minmax_element(lanes, lanes + count_);
      inner.least = *least;
      inner.most = *most;
    }
  } else {
    inner.offset = childTimeAt(group, times.offset);
  }
  walkNodes(group.index + 1, group.end, inner, false);
}

double firstStartOf(const Row& row, const TimeNode& node, const Spread& spread) {
  double time = 0;
  for (TimeNode inner = node;;) {
    time += inner.start;
    if (static_cast<uint32_t>(inner.parent + 1) == row.program().spreadIndex) {
      time =
          time * (spread.stretch ? *spread.stretch : 1) - (spread.lead ? *spread.lead : 0) + row.spreadStart;
    }
    if (inner.parent < 0) return time;
    inner = row.node(inner.parent);
    time = inner.natural > 0 ? phaseOfProgress(inner, time / inner.natural) * inner.duration : 0;
  }
}

}  // namespace tw
