// A stack is everything being played on one object, or on one block of instances: a rest state, and layers
// in the order in which they act. This class decides what can be dropped, folded and merged, so that a frame
// costs no more after any number of plays; a derived class knows the state, and does the arithmetic.
#pragma once

#include "timing/layer_list.hpp"

namespace tw {

// The channels on which a write by other code is not simply added.
struct OutsideRules {
  // It becomes the rest value.
  Channels base = 0;
  // It is overwritten.
  Channels ignored = 0;

  Channels all() const { return base | ignored; }
};

class Stack : public Shared {
 public:
  static constexpr HandleKind<Stack> kKind{"Stack"};

  // `width` is 1 or kBlockLanes.
  explicit Stack(int width) : width_(width) {}

  // Adds a layer on top of its tier; see Layer::create. False if memory runs out.
  bool add(Track& track, Lanes lanes, const double* data);
  // Brings every layer to `now`, and drops the cancelled. Returns the lanes that may look different.
  TW_INLINE Lanes latch(double now) {
    Lanes changed = stale_;
    stale_ = 0;
    bool anyCancelled = false;
    for (Layer* layer : layers_) {
      if (layer->cancelled()) {
        anyCancelled = true;
      } else if (layer->latch(now)) {
        changed |= layer->lanes;
      }
    }
    return anyCancelled ? changed | dropCancelled() : changed;
  }
  // Tidies up after tracks have been frozen, without changing what is shown. Call it after a frame has been
  // evaluated.
  virtual void settle();
  // Cancels the absolute steps above `track` that change what it does, unless they persist too.
  void uncover(const Track& track);

  enum TakeOverFlag {
    // It has cut into a play that was running.
    kInterrupted = 1,
    // Memory ran out, so that some layer plays on as it was.
    kIncomplete = 2
  };
  // Freezes what the base layers do to `channels` in the lanes of `track`, as of `now`, except for those that
  // persist and those of the tracks from `firstSpared` on. What is shown stays the same.
  int takeOver(const Track& track, Channels channels, double firstSpared, double now);

  // Leaves out the stale lanes. What the target holds there is no longer what the stack shows, so a
  // difference is no sign of a write by other code.
  Lanes withoutStale(Lanes lanes) const { return lanes & ~stale_; }
  // The lanes of the plays that take others' writes as their base, but for those that are stale.
  Lanes lanesOnBase() const;
  // The id of an overlay's track that hides all the goals of `track`, or 0.
  double overlayHiding(const Track& track) const;

  // For timing/chase/launch.cpp, with numbers for all the stack's lanes.
  const LayerList& layers() const { return layers_; }
  int width() const { return width_; }
  virtual int offsetCount() const = 0;
  // Writes the state that the layers beneath `end` give, as last latched. Floats do not suffice for
  // `precise`.
  virtual void sample(size_t end, Lanes precise, LaneNumbers& state) const = 0;
  // Whether `sample` computes the `precise` lanes in doubles, so that close instants can be told apart.
  virtual bool samplesInDoubles() const { return width_ == 1; }
  // Turns states into offsets from the layer's goals. Returns a bit for each offset that has a goal.
  virtual uint32_t subtractGoals(Layer& layer, std::span<LaneNumbers> states) const = 0;
  // Makes a state the rest state of these channels. False if this kind of stack does not.
  virtual bool restart(const LaneNumbers& /*state*/, Channels /*channels*/) { return false; }

 protected:
  // A chance to allocate the layer's play cache. False if memory runs out.
  virtual bool prepare(Layer& /*layer*/) { return true; }
  // Applies the first `count` layers to the rest state. They are then removed.
  virtual void fold(size_t count) = 0;
  // Fills `summary` so that it does what the layers in [first, end) do. False if memory runs out.
  virtual bool merge(size_t first, size_t end, Layer& summary) = 0;
  // Fills `summary` so that, in the `taken` lanes, it makes the change that the layer at `index` makes now.
  // In the `whole` lanes it must act as that layer would if it were stopped, whatever moves beneath. False if
  // memory runs out.
  virtual bool freeze(size_t index, const ChannelLanes& taken, Lanes whole, Layer& summary) = 0;
  // Those of a layer's changes that depend on what it reads.
  virtual Channels readers(const Layer& layer) const { return layer.changes(); }
  // Must call dropDoneOverlays, and then keep showing the same state, as if it had been set from outside.
  virtual void adoptDoneOverlays() = 0;
  // Makes a summary leave one channel alone, in these lanes.
  virtual void uncoverSummary(Layer& summary, int channel, Lanes lanes) = 0;

  // Has these lanes evaluated again, though no layer's time may have changed.
  void markStale(Lanes lanes) { stale_ |= lanes; }
  // How many lie above the last overlay that is done, of which there must be one. They act as before when
  // that is dropped, and so need not be undone, which may be impossible.
  size_t overlaysAboveDone() const;
  // Returns the lanes that they touched.
  Lanes dropDoneOverlays();
  // The index above the base layers that have begun for a lane: where its changes from outside belong.
  size_t begunBaseEnd(int lane) const;
  // A summary next to that index, which is not 0, that can take such a change; or null.
  Layer* summaryBeside(size_t index) const;

  // In outside.cpp.
  OutsideRules outsideRules(int lane) const;
  // Finished work counts as part of the rest state, so it must go when that is replaced. False if memory runs
  // out.
  bool forgetFinished(Channels channels, int lane);

  LayerList layers_;
  const int width_;

 private:
  // Leaves a gap, as LayerList::drop does, and tells the layer's track.
  void drop(size_t index);
  // In take_over.cpp. False if memory runs out.
  bool cede(size_t index, const ChannelLanes& taken, bool selfContained);
  // Returns the lanes in which they were shown.
  Lanes dropCancelled();
  void dropCovered();
  void mergeDoneRuns();

  // What the base layers change; it may say too much until the next `settle`.
  Channels changing_ = 0;
  // Lanes that look different for a reason that latching will not find.
  Lanes stale_ = 0;
};

}  // namespace tw
