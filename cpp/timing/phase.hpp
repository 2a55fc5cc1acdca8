// From a node's own time (since its delay ended) to its run, phase and progress.
#pragma once

#include "timing/row.hpp"

namespace tw {

// What jumps, such as a marker or a sprite's frame, counts a run as begun this many milliseconds early, lest
// rounding leave it just out of reach.
constexpr double kTimeSlack = 2.5e-7;

// Batches are evaluated in blocks of this many instances, which stay in the first-level cache.
constexpr int kBlockLanes = 64;

constexpr Lanes laneRange(int first, int count) {
  return (count == kBlockLanes ? ~Lanes{0} : (Lanes{1} << count) - 1) << first;
}

// One time for each lane of a block: `lanes[i] + offset`, or just `offset` where `lanes` is null.
struct Times {
  const double* lanes;
  double offset;
  // Bounds on `lanes`.
  double least = -kInfinity, most = kInfinity;

  double at(int lane) const { return lanes ? lanes[lane] + offset : offset; }
};

template <class L>
struct Phase {
  L run;
  L elapsed;   // milliseconds into the run, counted from its far end if it is a yoyo's return
  L phase;     // the same as a share of the run
  L backward;  // 1 in a yoyo's return run, else 0
};

TW_INLINE Span<D2> paired(const Span<double>& a, const Span<double>& b) {
  return {D2{a.start, b.start}, D2{a.duration, b.duration}, D2{a.period, b.period},
          D2{a.total, b.total}, D2{a.repeat, b.repeat},     D2{a.natural, b.natural}};
}

// For double and D2. Before the
// start, all is 0 but the phase of a node without duration. min and max pass over the NaN of 0 / 0.
template <class L>
TW_INLINE Phase<L> phasesAt(const ProgramNode& node, const Span<L>& span, L time) {
  const L zero{};
  const L duration = span.duration;
  const L clamped = max(time, zero);
  L run = zero;
  if (!node.plainRun) run = min(max(zero, floor(clamped / span.period)), span.repeat);
  const auto ended = time >= span.total;
  L elapsed = select(ended, duration, min(max(clamped - run * span.period, zero), duration));
  run = select(ended, span.repeat, run);
  const L backward = node.yoyo ? run - 2.0 * floor(run * 0.5) : zero;
  elapsed = select(backward != zero, duration - elapsed, elapsed);
  // Dividing last keeps a return run on the very edges of a stepped ease.
  const L share = elapsed / duration;
  return {run, elapsed, select(backward != zero, max(zero, share), min(splat<L>(1), share)), backward};
}

// The phase of one run that takes time.
template <class L>
TW_INLINE L runPhaseAt(L duration, L time) {
  return min(splat<L>(1), max(time, L{}) / duration);
}

// The phase of an endless yoyo without a gap: the way to the nearest start of a cycle.
template <class L>
TW_INLINE L yoyoPhaseAt(L duration, L time) {
  const L cycle = duration + duration;
  time = max(time, L{});
  return asTime(abs(time - nearest(time / cycle) * cycle) / duration);
}

Phase<double> phaseAt(const TimeNode& node, double time);

// The eased phase, or 0 before the node starts; but see ProgramNode::directed.
double progressAt(const TimeNode& node, double time);

// The same for `count` lanes, a multiple of four. Time stays a double until it has become a phase.
void progressAt(const TimeNode& node, const Times& times, int count, F4* progress);

// Of `count` lanes, those in which the node has yet to start.
Lanes waitingLanes(const Times& times, int count);

// The time that a group's children see: -infinity before it starts and once it has come home, and
// +infinity at its end, so that rounding never leaves a child unfinished.
double childTimeAt(const TimeNode& group, double time);
void childTimesAt(const TimeNode& group, const Times& times, int count, double* childTimes);

}  // namespace tw
