// A layer is a track's share of one stack: the lanes it touches there, and their own timing and amounts.
#pragma once

#include "timing/track.hpp"
#include "timing/walk.hpp"

namespace tw {

// One bit for each lane of a block.
using Lanes = uint64_t;

constexpr Lanes laneRange(int first, int count) {
  return (count == kBlockLanes ? ~Lanes{0} : (Lanes{1} << count) - 1) << first;
}
constexpr bool has(Lanes lanes, int lane) { return lanes >> lane & 1; }

class Layer : public Allocated {
 public:
  // `data` holds rows of `width` (1 or kBlockLanes) numbers: stagger and stretch where the track has them,
  // then the program's columns. Null if memory runs out.
  static Layer* create(Track& track, Lanes lanes, int width, const double* data);
  // A layer without a track, which stands for finished work. What it does is up to the target, in
  // `playCache`.
  static Layer* createSummary(int width);
  ~Layer();

  // Takes the track's time and weight as of `now`. True if the layer may look different for it.
  bool latch(double now);
  // A time of the track's, or an infinite one if nothing in the layer has begun, or all has ended.
  double withinActiveSpan(double trackTime) const {
    return trackTime >= activeTo ? kInfinity : trackTime < activeFrom ? -kInfinity : trackTime;
  }
  // Whether it has this lane, counted in the stack, and anything of it has begun there.
  bool hasBegun(int lane) const;
  // True once its effect can no longer change.
  bool done() const { return shown && (!track || track->state == TrackState::kFrozen); }

  bool coversAny() const { return covers[0] | covers[1] | covers[2] | covers[3]; }
  Channels changes() const { return track ? track->program().changes : summaryChanges; }
  Channels reads() const { return track ? track->program().reads : summaryReads; }

  // Lanes here are counted from `first`.
  double amount(const Param& param, int lane) const {
    if (!param.isColumn()) return param.value;
    return exactColumns_ ? exactColumns_[param.column() * count + lane] : floatAt(param.column(), lane);
  }
  // For each four lanes in turn, one of every column.
  const F4* floatColumns() const { return reinterpret_cast<const F4*>(floatColumns_.data()); }

  // What each frame reads comes first.
  static constexpr size_t kHotBytes = 128;

  Ref<Track> track;
  // As last latched: what the target shows.
  double time = 0, weight = 1;
  Lanes lanes = 0;
  // The run of whole quads that holds `lanes`; in a stack of one instance, 0 and 1.
  int first = 0, count = 0;
  Spread spread;
  Tier tier = Tier::kBase;
  bool shown = false, skipFinite = false;
  bool anyMuted = false;
  Channels summaryChanges = 0, summaryReads = 0;
  // Channels that the layers beneath were changing when this one came.
  Channels changingBeneath = 0;
  // The target's notes.
  Buffer<double> playCache;
  // Before and after this span of the track's time, nothing in the layer moves.
  double activeFrom = -kInfinity, activeTo = kInfinity;
  // For each channel: the lanes where its absolute steps have been cancelled,
  Lanes muted[kChannelCount] = {};
  // and, once it is done, those where nothing beneath shows through.
  Lanes covers[kChannelCount] = {};
  bool coversKnown = false;

 private:
  bool copyData(int width, const double* data);
  void findActiveSpan();
  // The track's time at which a lane sees this time of the program's outermost nodes.
  double trackTimeOf(double own, int lane) const;
  float& floatAt(size_t column, int lane) const {
    return floatColumns_[(lane & ~3) * track->program().columnCount + column * 4 + (lane & 3)];
  }

  // Floats for SIMD; doubles for a single instance, and for amounts that accumulate.
  const double* exactColumns_ = nullptr;
  Buffer<float> floatColumns_;
  Buffer<double> doubles_;
};

}  // namespace tw
