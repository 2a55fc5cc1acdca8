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
};

class Counter {
 public:
  explicit Counter(Row& row) : row_(row) {}
  bool crossed = false;

  void visit(uint32_t first, uint32_t end, const Passage& passage) {
    for (uint32_t index = first; index < end && visits_ < kMostVisits;
         index = row_.program().nodes[index].end) {
      ++visits_;
      const TimeNode node = row_.node(index);
      const Passage own{passage.from - node.start, passage.to - node.start, passage.times,
                        passage.origin + passage.scale * node.start, passage.scale};
      if (node.group) {
        visitGroup(node, own);
      } else {
        visitMarker(node, own);
      }
    }
  }

 private:
  void visitMarker(const TimeNode& marker, const Passage& passage) {
    const bool forward = marker.changes & kForward && passage.from < -kSlack && passage.to >= -kSlack;
    const bool backward = marker.changes & kBackward && passage.from > kSlack && passage.to <= kSlack;
    if (!forward && !backward) return;
    Param* counts = row_.params() + marker.firstParam;
    if (counts[0].value == 0) {
      counts[1].value = passage.origin;
      counts[2].value = visits_;
    }
    counts[0].value += passage.times;
    crossed = true;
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

  Row& row_;
  int visits_ = 0;
};

}  // namespace

bool countCrossings(Row& row, double from, double to) {
  for (Param& param : std::span(row.params(), row.program().paramCount)) param.value = 0;
  Counter counter(row);
  counter.visit(0, row.nodeCount(), {from, to, 1, 0, 1});
  return counter.crossed;
}

}  // namespace tw
