#include "sprite/frames.hpp"

namespace tw {
namespace {

// The last position in a run whose start has been reached.
int positionAt(const Clip::Params& clip, double length, double elapsed) {
  if (clip.even) {
    const double frame = length > 0 ? elapsed * clip.frameCount / length : kInfinity;
    return static_cast<int>(max(0.0, min(clip.frameCount - 1, frame)));
  }
  int position = 0;
  for (int left = static_cast<int>(clip.frameCount); left > 1; left -= left / 2) {
    if (clip.starts.data()[position + left / 2] <= elapsed) position += left / 2;
  }
  return position;
}

// For one position or four.
template <class Ints>
TW_INLINE Ints indexAt(Ints position, int apex, int lastIndex) {
  const Ints beyond = position - apex;
  return lastIndex - (beyond < 0 ? -beyond : beyond);
}

FrameId frameIdAt(const TimeNode& node, double time) {
  const Clip::Params& clip = Clip::Params::of(node);
  if (time < 0 || (clip.restores && time >= node.total)) return kNoFrame;
  const double elapsed = node.eased(phaseAt(node, time).phase) * node.natural;
  const int position = positionAt(clip, node.natural, elapsed + kStartSlack);
  return static_cast<FrameId>(clip.firstId) +
         indexAt(position, static_cast<int>(clip.apex), static_cast<int>(clip.lastIndex));
}

// In a longer loop, a phase would be too coarse.
constexpr double kShortestLoop = 1e-3;
constexpr double kLongestLoop = 3e4;
// More uneven frames than this need the search.
constexpr int kMostCounted = 64;

// A phase counts in frames, with as many bits of fraction as leave room for the sum of two.
int fractionBits(uint32_t frameCount) { return __builtin_clz(frameCount) - 1; }

class FrameWalk final : public Walk {
 public:
  FrameWalk(const Row& row, const Spread& spread, int count, ClipFilter filter, FrameId* ids)
      : Walk(row, spread, count), filter_(filter), ids_(ids) {}

 private:
  void step(const TimeNode& node, const Times& times) override {
    if (static_cast<bool>(Clip::Params::of(node).restores) != filter_.restoring) return;
    if (static_cast<int32_t>(node.index) <= filter_.after) return;
    FrameId id = kNoFrame;
    for (int lane = 0; lane < count_; ++lane) {
      if (times.lanes || !lane) id = frameIdAt(node, times.lanes ? times.at(lane) : times.offset);
      if (id != kNoFrame) ids_[lane] = id;
    }
  }

  const ClipFilter filter_;
  FrameId* const ids_;
};

}  // namespace

uint32_t fixedPhase(const TimeNode& node, double time, uint32_t bias) {
  const auto frameCount = static_cast<uint32_t>(Clip::Params::of(node).frameCount);
  const uint32_t period = frameCount << fractionBits(frameCount);
  const double runs = time / max(node.duration, kShortestLoop);
  return (static_cast<uint32_t>((runs - floor(runs)) * period) + bias) % period;
}

SteadyLoop steadyLoopOf(const Row& row, const Spread& spread, double time) {
  const TimeNode node = row.node(0);
  if (row.nodeCount() > 1 || spread.stretch || node.ease || node.yoyo) return {};
  const Clip::Params& clip = Clip::Params::of(node);
  time += kTimeSlack + kStartSlack - row.spreadStart - node.start;
  const bool suits = node.period == node.duration && node.duration > kShortestLoop &&
                     node.duration < kLongestLoop && (clip.even || clip.frameCount <= kMostCounted) &&
                     !clip.restores;
  if (!suits || !(time + spread.leastLead >= kStartSlack && time + spread.mostLead < node.total)) return {};
  // This phase and the instance's each fall short by up to 1. In a short loop, the slack makes up for one.
  return {&clip, node.natural, fixedPhase(node, time, node.duration <= 1000 ? 1 : 2)};
}

bool SteadyLoop::write(const uint32_t* phases, FrameId first, int count, FrameId* ids) const {
  const auto frameCount = static_cast<uint32_t>(clip->frameCount);
  const int bits = fractionBits(frameCount);
  const uint32_t period = frameCount << bits;
  const U4 shared = U4{} + phase;
  const U4 firsts = U4{} + static_cast<uint32_t>(first);
  U4 differences{};
  const auto writeIndexes = [&](auto indexesAt) __attribute__((always_inline)) {
    for (const FrameId* end = ids + count; ids != end; ids += 4, phases += 4) {
      const U4 sum = load<U4>(phases) + shared;
      // This is the sum modulo the period: below the period, the difference wraps round and is the greater.
      const U4 quad = firsts + indexesAt(sum < sum - period ? sum : sum - period);
      differences |= quad ^ load<U4>(ids);
      store(ids, quad);
    }
  };
  const auto apex = static_cast<int>(clip->apex);
  const auto lastIndex = static_cast<int>(clip->lastIndex);
  const auto writeAll = [&](auto positionsAt) __attribute__((always_inline)) {
    const bool forwards = apex + 1U == frameCount;
    if (forwards) return writeIndexes(positionsAt);
    writeIndexes([&](U4 at) {
      return __builtin_bit_cast(U4, indexAt(__builtin_bit_cast(I4, positionsAt(at)), apex, lastIndex));
    });
  };
  if (clip->even) {
    writeAll([&](U4 at) { return at >> bits; });
  } else {
    // Counting the starts that have been reached beats a search, whose branches a crowd makes unpredictable.
    uint32_t starts[kMostCounted];
    for (uint32_t frame = 1; frame < frameCount; ++frame)
      starts[frame] = static_cast<uint32_t>(min(1.0, clip->starts.data()[frame] / length) * period);
    writeAll([&](U4 at) {
      // A comparison of lanes gives -1 where it holds.
      U4 positions{};
      for (uint32_t frame = 1; frame < frameCount; ++frame) positions -= at >= starts[frame];
      return positions;
    });
  }
  return laneBits(differences != 0) != 0;
}

void selectFrames(const Row& row, const Spread& spread, double time, ClipFilter filter, int count,
                  FrameId* ids) {
  for (int lane = 0; lane < count; lane += 4) store(ids + lane, I4{} + kNoFrame);
  for (int first = 0; first < count; first += kBlockLanes) {
    FrameWalk(row, spread.from(first), min(count - first, kBlockLanes), filter, ids + first)
        .run(time + kTimeSlack, filter.skipFinite);
  }
}

}  // namespace tw
