// Applies one layer's steps to a block of poses, or to one.
#pragma once

#include "pose/effect.hpp"
#include "pose/pose_kernel.hpp"
#include "timing/layer.hpp"

namespace tw {

class PoseStack;

// A real frame being evaluated, as opposed to a probe: the only time at which anchors are taken.
struct Frame {
  const PoseStack& stack;
  double now;
};

// What a rotateTo keeps for each lane; see anchors.cpp.
struct Anchor {
  Quat<double> start;
  // After turning round in mid-step, it heads back to a new start. The path then bends at the knee: the
  // orientation shown, and the progress, at the turn.
  Quat<double> knee;
  double kneeProgress;
  double lastProgress;
  double takenOnTurn;  // one more than Track::turns when it was taken; 0 for never
  double padding;
};

// What is known of a section of a long row; see section_effects.cpp.
struct PoseSection {
  // When waiting, and when ended.
  struct {
    bool known;       // it has one effect for all instances and plays
    bool acts;        // and that changes something
    uint32_t effect;  // among `sectionEffects`
  } atRest[2];
  bool holdsAnchor;
  // One of those steps ends short of its goal, as a yoyo does, and so goes on showing its anchor.
  bool endsOnAnchor;
};

// A step's amounts as QuadRun takes them.
struct WideAmounts {
  F4 splats[kMostAmounts];
  uint32_t varying;
};

// Few rows need one: long ones, those with anchors or accumulated runs, and those played on blocks of
// instances.
struct PoseRowCache final : RowCache {
  static PoseRowCache* of(const Row& row) { return static_cast<PoseRowCache*>(row.cache); }

  // For each node, where its share of a lane's play cache starts, or -1.
  Buffer<int32_t> playCacheOffsets;
  int32_t playCacheSize = 0;
  // Whether a play cache is needed even with nothing beneath the layer.
  bool playCacheRequired = false;
  // What the whole row does once it has ended, if that is the same for all instances.
  Buffer<double> endEffect;
  // For each node, once the row has been played on a block.
  Buffer<WideAmounts> wideAmounts;
  Buffer<PoseSection> sections;
  Buffer<Effect<double>> sectionEffects;
};

// Sizes the layer's play cache for its anchors and accumulated runs. False if
// memory runs out.
bool preparePoseLayer(Layer& layer);

// Applies one step to the single pose of `lane`, counted from `layer.first`.
void applyStep(const Layer& layer, const TimeNode& node, const Poses& pose, int lane, double progress);

class LayerWalk final : public Walk {
 public:
  // `poses` are the layer's own run of lanes, or else the single pose of `lane`, counted from `layer.first`.
  LayerWalk(Layer& layer, const Poses& poses, int lane)
      : Walk(*layer.track->row, layer.spread().from(lane), poses.count),
        layer_(layer),
        poses_(poses),
        lane_(lane) {}

  const Frame* frame = nullptr;
  // The node at this index, and those after it, are left out.
  uint32_t stopAt = UINT32_MAX;

 private:
  void step(const TimeNode& node, const Times& times) override;
  void stepInFull(const TimeNode& node, const Times& times);
  // For a goal that may have to leave some channels or lanes alone.
  void stepInPart(const TimeNode& node, const Times& times);
  // Counted from the first of `poses_`.
  ChannelLanes mutedLanes(const TimeNode& node) const;
  // Null if the node keeps nothing there.
  double* playCacheOf(const TimeNode& node) const;

  // In section_effects.cpp.
  bool standIn(const Section& section, SectionState state) override;

  // In accumulate.cpp.
  void earlierRuns(const TimeNode& node, const Times& times) override;
  // For a node without a closed form.
  void runOneByOne(const TimeNode& node, const Times& times);
  void runOnce(const TimeNode& node, int lane, State& state) const;

  // In anchors.cpp: puts the orientation that a rotateTo starts from in the place of the live one, and
  // returns the progress to go on with.
  double anchor(const TimeNode& node, int lane, double time, double progress);

  Layer& layer_;
  const Poses poses_;
  const int lane_;
  // In these lanes, up to this node, an earlier run has already replaced the orientation.
  Lanes unanchored_ = 0;
  uint32_t unanchoredEnd_ = 0;
};

// Of the nodes in [first, end): whether all have a closed form, and whether any has one of the other traits.
KernelTraits traitsOf(const Row& row, uint32_t first, uint32_t end);
// A goal that is inverted must end on the live state, and one that jumps does not start from it.
inline bool needsAnchor(const TimeNode& node) {
  return !node.group && !node.inverted && !node.jumps && PoseKernel::of(node).traits.needsAnchor;
}
// One for each of the layer's lanes; or null if the step blends from the live orientation.
inline const Anchor* anchorsOf(const Layer& layer, const TimeNode& node) {
  if (!layer.playCache.size() || layer.nearLiveInputs || !needsAnchor(node)) return nullptr;
  const int32_t offset = PoseRowCache::of(*layer.track->row)->playCacheOffsets[node.index];
  return offset < 0 ? nullptr : reinterpret_cast<const Anchor*>(&layer.playCache[offset * layer.count]);
}
// Fills in the cache's sections, unless an earlier play of the row has. False if memory runs out.
bool measureSections(Layer& layer, PoseRowCache& cache);
// The numbers that a node keeps in the play cache for each lane.
int accumulationCacheSize(const TimeNode& node);
// Gives a play cache to each rotateTo that may start while something before it is still turning, counting
// from `cache.playCacheSize`. Returns whether any does so even with nothing beneath the program.
bool assignAnchors(const Row& row, PoseRowCache& cache);

}  // namespace tw
