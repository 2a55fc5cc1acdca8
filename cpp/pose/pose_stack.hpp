// A stack of pose layers, over one object in doubles or a block of instances in floats.
#pragma once

#include "pose/effect.hpp"
#include "pose/layer_walk.hpp"
#include "timing/stack.hpp"

namespace tw {

// Adds the offsets of a chase to its goals. The arguments are as for LayerWalk.
void addOffsets(const Layer& layer, const Poses& poses, int lane, double time);

class PoseStack : public Stack {
 public:
  // What one lane is just before `node` of `layer` acts, at the animator's `instant` and the layer's `time`.
  State stateBefore(Layer& layer, const TimeNode& node, int lane, double instant, double time) const;
  // What one lane is after the first `count` layers, as last latched. In explain.cpp.
  State stateAfter(size_t count, int lane) const;

  bool sheared() const { return sheared_; }

  int offsetCount() const override { return kMostOffsets; }
  void sample(size_t end, Lanes precise, LaneNumbers& state) const override;
  bool samplesInDoubles() const override { return true; }
  uint32_t subtractGoals(Layer& layer, std::span<LaneNumbers> states) const override;

 protected:
  // `lanes` are those that stand for real instances.
  PoseStack(int width, Lanes lanes) : Stack(width), lanes_(lanes) {}

  // Applies the layers in [first, end), as last latched: to a whole block, or to the single pose of `lane`.
  void evaluate(const Poses& poses, int lane, size_t first, size_t end, const Frame* frame = nullptr) const;
  // What the whole stack shows.
  void evaluateAll(const Poses& poses) const;
  // Makes a lane show `wanted`, by a finished relative step beneath the overlays, which leaves the `spared`
  // channels alone. The last `above` overlays act on top of `wanted`. False if memory runs out.
  bool adopt(int lane, const State& wanted, Channels spared = 0, size_t above = 0);
  // Takes in the `changed` channels of `given`, each as the lane's plays say. False if memory runs out.
  bool adoptByRules(int lane, const State& shown, const State& given, Channels changed);
  // Makes these channels of `state` the lane's rest state. False if memory runs out.
  bool rebase(int lane, const State& state, Channels channels);

  virtual State restOf(int lane) const { return rest_.get(lane); }
  virtual void loadRest(PoseBlock& copy) const { rest_.copyTo(copy.view()); }
  // Sets `sheared_`. False if memory runs out.
  virtual bool allowShear() = 0;

  // False only if no shear can show.
  bool sheared_ = false;
  // False only if no layer has live inputs.
  bool mayBeLive_ = false;
  // The derived class points this at its storage.
  Poses rest_{};
  const Lanes lanes_;

 private:
  // See aim.cpp.
  friend class Aimer;

  bool prepare(Layer& layer) override;
  void fold(size_t count) override;
  bool merge(size_t first, size_t end, Layer& summary) override;
  bool freeze(size_t index, const ChannelLanes& taken, Lanes whole, Layer& summary) override;
  Channels readers(const Layer& layer) const override;
  void adoptDoneOverlays() override;
  void uncoverSummary(Layer& summary, int channel, Lanes lanes) override;

  void applyLayer(Layer& layer, const Poses& poses, int lane, double time, double weight,
                  const Frame* frame) const;
  void applyFully(Layer& layer, const Poses& poses, int lane, double time, const Frame* frame) const;
  void applyInPart(Layer& layer, const Poses& poses, int lane, double time, double weight,
                   const Frame* frame) const;
  Effects effectsOf(const Layer& summary) const { return {summary.playCache.data(), width_ > 1}; }
  // The summary that takes outside changes at this index, made if need be.
  Layer* outsideChanges(size_t index);
};

}  // namespace tw
