// A layer is a track's share of one stack: the lanes it touches there, and their own timing and amounts.
// Every object that plays has one, so what few layers need is allocated apart.
#pragma once

#include "timing/chase/offsets.hpp"
#include "timing/instance_numbers.hpp"

namespace tw {

// Where a layer does not simply act in full.
struct LayerMasks : Allocated {
  // Its absolute steps have been cancelled here.
  ChannelLanes muted;
  // A later play has taken these over, so it leaves them alone.
  ChannelLanes ceded;
  // Once it is done, nothing beneath shows through here.
  ChannelLanes covers;
  // A summary stands for absolute steps here, whether or not they reached their goals.
  ChannelLanes goals;
};

class Layer : public Allocated {
 public:
  // For `data`, see InstanceNumbers::create. Null if memory runs out.
  static Layer* create(Track& track, Lanes lanes, int width, const double* data);
  // A layer without a track, which stands for finished work. What it does is up to the target, in
  // `playCache`.
  static Layer* createSummary(int width);
  ~Layer();

  // Allocates `masks`, if need be. False if memory runs out.
  bool allowMasks();
  // Keeps it as last latched, whatever its track goes on to do.
  void detach();

  // Takes the track's time and weight as of `now`. True if the layer may look different for it.
  TW_INLINE bool latch(double now) {
    if (!track || detached || track->state == TrackState::kHidden) return false;
    const double newTime = withinActiveSpan(track->clock.timeAt(now));
    const double newWeight = track->clock.weightAt(now);
    const bool changed = !shown || newTime != time || newWeight != weight || skipFinite != track->skipFinite;
    time = newTime;
    weight = newWeight;
    skipFinite = track->skipFinite;
    shown = true;
    return changed;
  }
  // A time of the track's, or an infinite one if nothing in the layer has begun, or all has ended.
  TW_INLINE double withinActiveSpan(double trackTime) const {
    const Row& row = *track->row;
    const double from = numbers_ ? numbers_->activeFrom : trackTimeOf(row, kNoSpread, row.firstStart);
    const double to = numbers_ ? numbers_->activeTo : trackTimeOf(row, kNoSpread, row.lastEnd);
    if (trackTime >= (offsets ? offsets->end : to)) return kInfinity;
    return trackTime < from ? -kInfinity : trackTime;
  }
  TW_INLINE bool cancelled() const { return track && !detached && track->state == TrackState::kCancelled; }
  // Whether it has this lane, counted in the stack, and anything of it has begun there.
  bool hasBegun(int lane) const;
  // True once its effect can no longer change.
  bool done() const { return shown && (!track || detached || track->state == TrackState::kFrozen); }
  // It is done, and has been written so.
  bool settled() const { return detached || coversKnown; }
  bool persists() const { return track && track->persists && track->state != TrackState::kFrozen; }

  // The lanes of each channel that it changes and has not ceded.
  ChannelLanes driven() const;
  // Where it has absolute steps that a persist play beneath may yet cancel.
  ChannelLanes goals() const;
  Channels changes() const { return track ? track->program().changes : summaryChanges; }
  Channels reads() const { return track ? track->program().reads : summaryReads; }

  // In these three, lanes are counted from `first`.
  const Spread& spread() const { return numbers_ ? numbers_->spread : kNoSpread; }
  double amount(const Param& param, int lane) const {
    return param.isColumn() ? numbers_->amount(param.column(), lane) : param.value;
  }
  const F4* floatColumns() const {
    return numbers_ ? reinterpret_cast<const F4*>(numbers_->floatColumns) : nullptr;
  }
  // For a step with live inputs, which keeps them in its columns.
  InstanceNumbers* numbers() const { return numbers_; }

  // As last latched: what the target shows.
  double time = 0, weight = 1;
  Lanes lanes = 0;
  Ref<Track> track;
  // Only summaries have them, layers with goals that were played over others, and those partly taken over.
  LayerMasks* masks = nullptr;
  // Only a chase has them.
  Offsets* offsets = nullptr;
  // What the target keeps for this play.
  Buffer<double> playCache;
  // The run of whole quads that holds `lanes`; in a stack of one instance, 0 and 1.
  uint8_t first = 0, count = 0;
  Tier tier = Tier::kBase;
  bool shown = false, skipFinite = false;
  bool detached : 1 = false;
  bool anyMuted : 1 = false, anyCeded : 1 = false;
  // It, or a layer that was playing when it came, has live inputs, whose past is not known.
  bool nearLiveInputs : 1 = false;
  Channels summaryChanges = 0, summaryReads = 0;
  // Channels that the layers beneath were changing when this one came.
  Channels changingBeneath = 0;
  bool coversKnown = false;
  // If not, it is never merged or probed.
  bool closedForm = true;

 private:
  static constexpr Spread kNoSpread{nullptr, nullptr, 0, 0};

  // Null if all instances have the same timing and amounts.
  InstanceNumbers* numbers_ = nullptr;
};

}  // namespace tw
