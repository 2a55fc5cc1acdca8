#include "timing/crossings.hpp"

#include "timing/phase.hpp"

namespace tw {
namespace {

// Starts are sums of durations, so a marker at the end of a group may lie a rounding error beyond it.
constexpr double kSlack = 1e-9;
// Each yoyo inside another can triple the work; this stops an absurd nest from hanging the page.
constexpr int kMostVisits = 4'000'000;

// A stretch of some group's time that playback went through, `times` times.
struct Passage {
  double from, to, times;
  // The program's time is origin + scale * this time, leaving eases out.
  double origin, scale;

  bool backward() const { return to < from; }
};

struct MarkerCache final : RowCache {
  static MarkerCache& of(const Row& row) { return *static_cast<MarkerCache*>(row.cache); }

  struct Node {
    uint32_t marker;
    // Where it was last put in `crossings`. That is out of date unless the entry there names it.
    uint32_t place;
  };
  Buffer<Node> nodes;
  // Room for every marker, of which the first `crossed` are in use.
  Buffer<CrossedMarker> crossings;
  uint32_t crossed = 0;
};

class Counter {
 public:
  explicit Counter(const Row& row) : row_(row), cache_(MarkerCache::of(row)) {}

  void visit(uint32_t first, uint32_t end, const Passage& passage) {
    const Section* section = row_.sections && first < end ? row_.sections->ofSiblings(first) : nullptr;
    if (section) return visitSection(*section, passage);
    visitEach(first, end, passage);
  }

 private:
  void visitSection(const Section& section, const Passage& passage) {
    constexpr double kMargin = 2 * kTimeSlack;
    if (max(passage.from, passage.to) < section.firstStart - kMargin ||
        min(passage.from, passage.to) > section.lastEnd + kMargin)
      return;
    if (!section.secondHalf) return visitEach(section.first, section.end, passage);
    const uint32_t halves[2] = {section.index + 1, section.secondHalf};
    visitSection(row_.sections->all[halves[passage.backward()]], passage);
    if (visits_ < kMostVisits) visitSection(row_.sections->all[halves[!passage.backward()]], passage);
  }

  // The last of the siblings in [first, end).
  uint32_t lastSibling(uint32_t first, uint32_t end) const {
    const auto& nodes = row_.program().nodes;
    uint32_t index = end - 1;
    while (nodes[index].parent != nodes[first].parent) index = nodes[index].parent;
    return index;
  }

  // Going backwards, markers at one instant are met in the opposite order.
  void visitEach(uint32_t first, uint32_t end, const Passage& passage) {
    while (first < end && visits_ < kMostVisits) {
      ++visits_;
      const TimeNode node = row_.node(passage.backward() ? lastSibling(first, end) : first);
      if (passage.backward()) {
        end = node.index;
      } else {
        first = node.end;
      }
      const Passage own{passage.from - node.start, passage.to - node.start, passage.times,
                        passage.origin + passage.scale * node.start, passage.scale};
      if (node.group) {
        visitGroup(node, own);
      } else {
        visitMarker(node, own);
      }
    }
  }

  void visitMarker(const TimeNode& marker, const Passage& passage) {
    const bool forward = marker.changes & kForward && passage.from < -kSlack && passage.to >= -kSlack;
    const bool backward = marker.changes & kBackward && passage.from > kSlack && passage.to <= kSlack;
    if (!forward && !backward) return;
    MarkerCache::Node& own = cache_.nodes[marker.index];
    if (own.place >= cache_.crossed || cache_.crossings[own.place].marker != own.marker) {
      own.place = cache_.crossed++;
      cache_.crossings[own.place] = {static_cast<double>(own.marker), 0, passage.origin};
    }
    cache_.crossings[own.place].count += passage.times;
  }

  static double childTime(const TimeNode& group, const Phase<double>& at, double time) {
    if (time < -kSlack) return -kInfinity;
    if (time > group.total + kSlack) return at.backward != 0 ? -kInfinity : kInfinity;
    return clamp01(group.eased(at.phase)) * group.natural;
  }

  static Phase<double> reached(const TimeNode& group, double time) {
    const Phase<double> at = phaseAt(group, time);
    const Phase<double> soon = phaseAt(group, time + kTimeSlack);
    return soon.run == at.run || group.yoyo ? at : soon;
  }

  void visitGroup(const TimeNode& group, const Passage& passage) {
    const Phase<double> from = reached(group, passage.from);
    const Phase<double> to = reached(group, passage.to);
    const double childFrom = childTime(group, from, passage.from);
    const double childTo = childTime(group, to, passage.to);
    const double way = to.run > from.run ? 1 : -1;
    const double last = abs(to.run - from.run);
    // Visits the `nth` run gone through, which stands for `times` like it.
    const auto visitRun = [&](double nth, double times) {
      const double run = from.run + way * nth;
      const bool returning = group.yoyo && run != 2 * floor(run / 2);
      const bool rising = (way > 0) != returning;
      const double top = clamp01(group.eased(1)) * group.natural;
      // A yoyo turns round where it stands; any other run is entered from outside.
      const double entry = group.yoyo ? (rising ? 0 : top) : (rising ? -kInfinity : kInfinity);
      const double scale = group.natural > 0 ? passage.scale * group.duration / group.natural : 0;
      visit(group.index + 1, group.end,
            {nth == 0 ? childFrom : entry, nth == last ? childTo : (rising ? top : 0), passage.times * times,
             passage.origin + passage.scale * (run * group.period + (returning ? group.duration : 0)),
             returning ? -scale : scale});
    };
    if (last == 0 && childFrom == childTo) return;
    visitRun(0, 1);
    const double likeSecond = group.yoyo && last > 0 ? floor((last - 1) / 2) : 0;
    if (last > 1) visitRun(1, last - 1 - likeSecond);
    if (likeSecond > 0) visitRun(2, likeSecond);
    if (last > 0) visitRun(last, 1);
  }

  const Row& row_;
  MarkerCache& cache_;
  int visits_ = 0;
};

}  // namespace

bool prepareCrossings(Row& row) {
  if (!row.cache) row.cache = new MarkerCache;
  if (!row.cache) return false;
  MarkerCache& cache = MarkerCache::of(row);
  if (cache.crossings.size()) return true;
  if (!cache.nodes.resize(row.nodeCount())) return false;
  uint32_t markers = 0;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    if (!row.program().nodes[index].group) cache.nodes[index].marker = markers++;
  }
  return cache.crossings.resize(markers);
}

void findCrossings(Row& row, double from, double to) {
  MarkerCache::of(row).crossed = 0;
  Counter(row).visit(0, row.nodeCount(), {from, to, 1, 0, 1});
}

std::span<const CrossedMarker> crossingsOf(const Row& row) {
  const MarkerCache& cache = MarkerCache::of(row);
  return {cache.crossings.data(), cache.crossed};
}

}  // namespace tw
