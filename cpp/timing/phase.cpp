#include "timing/phase.hpp"

namespace tw {
namespace {

// With this added, a double's low 32 bits are the fraction of any number of cycles below 2^19.
constexpr double kFractionInLowWord = 0x1.8p20;

// The two commonest timings need no division: one run, and an endless yoyo without a gap. Both are
// continuous, so a reciprocal's rounding cannot move a jump to the wrong frame.
void phasesAsFloats(const TimeNode& node, const Times& times, int count, F4* phases) {
  const double* lanes = times.lanes;
  const F4* const end = phases + (count >> 2);
  const D2 offset = splat<D2>(times.offset);
  const double rate = 1 / node.duration;
  if (node.plainRun) {
    for (; phases != end; lanes += 4) {
      *phases++ = clamp01(narrow((load<D2>(lanes) + offset) * rate, (load<D2>(lanes + 2) + offset) * rate));
    }
  } else if (node.endlessYoyo && max(-times.least, times.most) * rate < 0x1p19) {
    const double cycles = times.offset * rate / 2;
    const double shared = cycles - floor(cycles) + kFractionInLowWord;
    const auto wordsOf = [&](const double* pair) {
      return __builtin_bit_cast(I4, max(load<D2>(pair), -offset) * (rate / 2) + shared);
    };
    for (; phases != end; lanes += 4) {
      // As a signed number, the fraction is the way from the nearest start of a cycle.
      const I4 fraction = __builtin_shufflevector(wordsOf(lanes), wordsOf(lanes + 2), 0, 2, 4, 6);
      *phases++ = abs(__builtin_convertvector(fraction, F4)) * 0x1p-31F;
    }
  } else {
    const Span<D2> span = paired(node, node);
    for (; phases != end; ++phases) {
      D2 pairs[2];
#pragma GCC unroll 1
      for (D2& pair : pairs) {
        pair = phasesAt(node, span, load<D2>(lanes) + offset).phase;
        lanes += 2;
      }
      *phases = narrow(pairs[0], pairs[1]);
    }
  }
}

template <class L>
TW_INLINE L uneasedChildTime(const TimeNode& group, const Phase<L>& at, L time) {
  // Scaling the milliseconds, not the phase, keeps whole times whole.
  const L scaled = group.duration > 0 ? at.elapsed * (group.natural / group.duration) : L{};
  const L childTime = select(at.phase >= splat<L>(1), splat<L>(kInfinity), scaled);
  const auto home = (at.backward != L{}) & (at.phase <= L{});
  return select(home | (time < L{}), splat<L>(-kInfinity), childTime);
}

}  // namespace

Phase<double> phaseAt(const TimeNode& node, double time) { return phasesAt<double>(node, node, time); }

double progressAt(const TimeNode& node, double time) {
  if (time < 0) return node.directed(0.0);
  const double phase =
      node.endlessYoyo ? yoyoPhaseAt(node.duration, time) : phasesAt<double>(node, node, time).phase;
  return node.directed(node.eased(phase));
}

void progressAt(const TimeNode& node, const Times& times, int count, F4* progress) {
  if (!times.lanes) {
    const F4 shared = splat<F4>(progressAt(node, times.offset));
    for (int quad = 0; quad < count / 4; ++quad) progress[quad] = shared;
    return;
  }
  phasesAsFloats(node, times, count, progress);
  if (node.ease) node.ease->apply(reinterpret_cast<float*>(progress), count);
  const bool allStarted = times.least + times.offset >= 0;
  if (!allStarted && (node.duration == 0 || node.eased(0) != 0)) {
    for (int lane = 0; lane < count; ++lane) {
      if (times.at(lane) < 0) progress[lane / 4][lane % 4] = 0;
    }
  }
  if (!node.inverted && !node.pinned) return;
  for (int quad = 0; quad < count / 4; ++quad) progress[quad] = node.directed(progress[quad]);
}

Lanes waitingLanes(const Times& times, int count) {
  if (!times.lanes) return times.offset < 0 ? ~Lanes{0} : 0;
  Lanes lanes = 0;
  for (int lane = 0; lane < count; ++lane) {
    if (times.at(lane) < 0) lanes |= Lanes{1} << lane;
  }
  return lanes;
}

double childTimeAt(const TimeNode& group, double time) {
  const Phase<double> at = phaseAt(group, time);
  const double uneased = uneasedChildTime(group, at, time);
  if (!group.ease || uneased == -kInfinity) return uneased;
  const double progress = group.ease->at(at.phase);
  return progress >= 1 ? kInfinity : max(0.0, progress) * group.natural;
}

void childTimesAt(const TimeNode& group, const Times& times, int count, double* childTimes) {
  if (group.ease) {
    for (int lane = 0; lane < count; ++lane) childTimes[lane] = childTimeAt(group, times.at(lane));
    return;
  }
  for (int lane = 0; lane < count; lane += 2) {
    const D2 time = load<D2>(times.lanes + lane) + times.offset;
    store(childTimes + lane, uneasedChildTime(group, phasesAt(group, paired(group, group), time), time));
  }
}

}  // namespace tw
