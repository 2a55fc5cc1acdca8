#include "gpu/plan.hpp"

#include "pose/pose_stack.hpp"
#include "value/value_layer.hpp"

namespace tw {
namespace {

// Times reach the shader as integers up to this, so that the sum of two still fits.
constexpr double kMostWhole = 0x1p29;
// It stands for an infinite time, which shaders need not support.
constexpr double kFarTime = 1e30;
// A float's time is too coarse for a step that is shorter than it by more than this factor.
constexpr double kFinestStep = 256;

double finiteTime(double time) { return min(max(time, -kFarTime), kFarTime); }

// An ease may creep up to 1, and keys may jump there, so only a progress that has arrived is let close to it.
float asFloat(double progress) {
  return static_cast<float>(progress < 1 - 1e-12 ? min(progress, 1 - 1e-6) : progress);
}

class Planner {
 public:
  Planner(BlockPlan& plan, BlockKind kind, double now) : plan_(plan), kind_(kind), now_(now) {}

  void run(const Stack& stack) {
    plan_.obstacle = Obstacle::kNone;
    plan_.anchored = false;
    plan_.laneCount = plan_.layerCount = plan_.nodeCount = plan_.wordCount = 0;
    const bool poses = kind_ == BlockKind::kPoses;
    plan_.sheared = poses && static_cast<const PoseStack&>(stack).sheared();
    takeWords(!poses ? 3 : plan_.sheared ? 16 : 10);
    for (Layer* layer : stack.layers()) {
      const bool cancelled =
          layer->track && !layer->detached && layer->track->state == TrackState::kCancelled;
      if (!cancelled && plan_.obstacle == Obstacle::kNone) addLayer(*layer);
    }
    if (!plan_.laneCount) refuse(Obstacle::kNoLayers);
    plan_.wordCount = (plan_.wordCount + 3) & ~3;
    plan_.signature = static_cast<double>(hash_ >> 11);
  }

 private:
  void refuse(Obstacle obstacle) {
    if (plan_.obstacle == Obstacle::kNone) plan_.obstacle = obstacle;
  }

  void sign(double number) {
    hash_ = (hash_ ^ hash_ >> 32 ^ __builtin_bit_cast(uint64_t, number)) * 0x9e3779b97f4a7c15;
    hash_ ^= hash_ >> 29;
  }

  int32_t takeWords(int count) {
    sign(count);
    plan_.wordCount += count;
    return plan_.wordCount - count;
  }

  // The channels that a mask has in all the layer's lanes. It may have no others.
  Channels wholeChannels(const ChannelLanes& mask, Lanes lanes) {
    const Channels channels = mask.at(0);
    for (int channel = 0; channel < kChannelCount; ++channel) {
      if ((mask.of[channel] & lanes) != (has(channels, channel) ? lanes : 0)) refuse(Obstacle::kSomeLanes);
    }
    return channels;
  }

  void addLayer(Layer& layer) {
    if (plan_.layerCount == BlockPlan::kMostLayers) return refuse(Obstacle::kTooLarge);
    FrameEntry& frame = plan_.frame[plan_.layerCount];
    own_ = &plan_.layers[plan_.layerCount++];
    *own_ = {};
    own_->layer = &layer;
    own_->changes = layer.changes();
    own_->reads = layer.reads();
    own_->firstNode = own_->endNode = plan_.nodeCount;
    own_->leadAt = own_->rateAt = own_->columnsAt = own_->offsetsAt = own_->effectAt = -1;
    frame.spread = {};
    frame.layer.weight = 1;
    if (layer.anyMuted) own_->muted = wholeChannels(layer.masks->muted, layer.lanes);
    if (layer.anyCeded) own_->ceded = wholeChannels(layer.masks->ceded, layer.lanes);
    sign(own_->changes | own_->reads << 8 | own_->muted << 16);
    sign(own_->ceded);
    if (!layer.track) {
      own_->effectAt = takeWords(effectWords());
      return;
    }
    checkTrack(layer);
    if (plan_.obstacle == Obstacle::kNone) addTrack(layer, frame);
  }

  int effectWords() const {
    if (kind_ == BlockKind::kColors) return 4;
    const Channels changes = own_->changes;
    const int position = own_->reads & kOrientation ? 39 : 12;
    return (changes & kPosition ? position : 0) + (changes & kOrientation ? 9 : 0) +
           (changes & kScale ? 6 : 0) + (changes & kShear ? 6 : 0);
  }

  void checkTrack(const Layer& layer) {
    const Program& program = layer.track->program();
    const int laneCount = __builtin_popcountll(layer.lanes);
    if (!plan_.laneCount) plan_.laneCount = laneCount;
    if (layer.lanes != laneRange(0, plan_.laneCount)) refuse(Obstacle::kSomeLanes);
    if (plan_.nodeCount + program.nodes.size() > BlockPlan::kMostNodes) refuse(Obstacle::kTooLarge);
    if (program.accumulates) refuse(Obstacle::kAccumulates);
    if (program.traits.value_or(KernelTraits{}).hasLiveInputs) refuse(Obstacle::kLiveInputs);
    if (layer.track->outside == Outside::kBase) refuse(Obstacle::kOutsideIsBase);
    if (kind_ == BlockKind::kColors && shiftsAt(layer)) refuse(Obstacle::kShiftedGoals);
    const Spread& spread = layer.spread();
    if (spread.lead && max(-spread.leastLead, spread.mostLead) > kMostWhole) refuse(Obstacle::kTooFine);
  }

  void addTrack(const Layer& layer, FrameEntry& frame) {
    const Track& track = *layer.track;
    double time = track.clock.timeAt(now_);
    double weight = track.state == TrackState::kHidden ? 0 : track.clock.weightAt(now_);
    skipFinite_ = track.skipFinite;
    // A detached layer's own time is infinite in the blocks where it had not begun, or had ended. If its
    // track has stopped at that same instant, the track's time serves all blocks.
    if (layer.detached && (layer.withinActiveSpan(time) != layer.time || weight != layer.weight ||
                           skipFinite_ != layer.skipFinite || track.state != TrackState::kFrozen)) {
      sign(time = layer.time);
      sign(weight = layer.weight);
      skipFinite_ = layer.skipFinite;
    }
    frame.layer = {static_cast<float>(weight), static_cast<float>(finiteTime(time))};
    sign(own_->trackId = track.id);
    own_->bends = track.turns > 0;
    if (track.staggered) own_->leadAt = takeWords(2);
    if (track.stretched) own_->rateAt = takeWords(1);
    own_->columnCount = static_cast<int32_t>(track.program().columnCount);
    own_->columnsAt = takeWords(own_->columnCount);
    if (const Offsets* offsets = layer.offsets) {
      own_->offsetsAt = takeWords(3 + 6 * __builtin_popcount(offsetVectors(kind_, own_->changes)));
      own_->decay = offsets->path.decay();
      own_->beat = offsets->path.beat();
      own_->overdamped = offsets->path.overdamped();
    }
    own_->endNode = plan_.nodeCount += static_cast<int32_t>(track.row->nodeCount());
    addShared(0, track.row->nodeCount(), time, skipFinite_);
  }

  // As Walk does, for siblings that all instances reach at the same time.
  void addShared(uint32_t first, uint32_t end, double time, bool skipFinite) {
    const Track& track = *own_->layer->track;
    const Row& row = *track.row;
    const bool spreads = first == row.program().spreadIndex;
    if (spreads) time -= row.spreadStart;
    if (spreads && (track.staggered || track.stretched)) return addSpread(first, end, time, skipFinite);
    for (uint32_t index = first; index < end; index = row.program().nodes[index].end) {
      const TimeNode node = row.node(index);
      const double own = skipFinite && node.total != kInfinity ? kInfinity : time - node.start;
      addNode(node, NodeTiming::kShared);
      if (node.group) {
        addShared(index + 1, node.end, childTimeAt(node, own), false);
      } else {
        frameOf(node).shared = {asFloat(progressAt(node, own)), own < 0};
      }
    }
  }

  void addSpread(uint32_t first, uint32_t end, double time, bool skipFinite) {
    const Track& track = *own_->layer->track;
    const bool finite = abs(time) < kInfinity;
    if (track.stretched && finite) own_->epoch = nearest(time / (2 * kMostWhole)) * (2 * kMostWhole);
    sign(own_->epoch);
    for (uint32_t index = first; index < end; index = track.program().nodes[index].end) {
      const TimeNode node = track.row->node(index);
      const bool cycles = node.repeat > 0 && node.period > 0;
      PlanNode& planned = addNode(node, cycles ? NodeTiming::kCycles : NodeTiming::kSpread);
      double own = track.stretched ? time : time - node.start;
      if (skipFinite && node.total != kInfinity) own = kInfinity;
      const double whole = min(max(floor(own), -2 * kMostWhole), 2 * kMostWhole);
      auto& entry = frameOf(node).spread;
      entry = {static_cast<int32_t>(whole), static_cast<float>(finiteTime(own - whole)), 0, 0};
      if (cycles) planned.cycleAt = takeWords(track.stretched ? 3 : 1);
      if (cycles && finite && track.stretched) {
        entry.cycle = static_cast<int32_t>(floor(time) - own_->epoch);
        entry.cycleRest = static_cast<float>(time - floor(time));
      } else if (cycles && finite) {
        entry.cycle = cycleUnits((time - node.start) / cycleOf(node));
      }
      const double stretched = cycles ? node.period : node.start;
      addInside(node, node.duration + (track.stretched ? stretched : 0));
    }
  }

  // `reach` is the size of the floats from which the node's time comes, in its own milliseconds.
  void addInside(const TimeNode& node, double reach) {
    if (node.duration > 0 && reach > kFinestStep * node.duration) refuse(Obstacle::kTooFine);
    const Row& row = *own_->layer->track->row;
    for (uint32_t index = node.index + 1; index < node.end; index = row.program().nodes[index].end) {
      const TimeNode child = row.node(index);
      addNode(child, NodeTiming::kNested);
      addInside(child, node.duration > 0 ? reach * node.natural / node.duration : 0);
    }
  }

  FrameEntry& frameOf(const TimeNode& node) {
    return plan_.frame[BlockPlan::kMostLayers + own_->firstNode + node.index];
  }

  PlanNode& addNode(const TimeNode& node, NodeTiming timing) {
    frameOf(node).spread = {};
    return plan_.nodes[own_->firstNode + node.index] = {
               .timing = timing,
               .group = node.group,
               .yoyo = node.yoyo,
               .absolute = node.absolute,
               .inverted = node.inverted,
               .pinned = node.pinned,
               .changes = node.changes,
               .reads = node.goal ? node.reads : Channels{0},
               .deferred = node.deferred,
               .keysAt = node.keysAt,
               .kernel = node.kernelId,
               .end = own_->firstNode + static_cast<int32_t>(node.end),
               .paramCount = static_cast<int32_t>(node.paramCount),
               .cycleAt = -1,
               .anchorAt = takeAnchor(node),
               .params = node.params,
               .ease = node.ease ? &node.ease->root() : nullptr,
               .span = node,
           };
  }

  int32_t takeAnchor(const TimeNode& node) {
    const Layer& layer = *own_->layer;
    if (kind_ != BlockKind::kPoses || !anchorsOf(layer, node)) return -1;
    // A walk of a long row passes over some steps, and so would not take their anchors.
    if (layer.track->row->sections) refuse(Obstacle::kTooLarge);
    plan_.anchored = true;
    return takeWords(own_->bends ? 9 : 4);
  }

  BlockPlan& plan_;
  const BlockKind kind_;
  const double now_;
  uint64_t hash_ = 0;
  // The layer at hand.
  PlanLayer* own_ = nullptr;
  bool skipFinite_ = false;
};

}  // namespace

uint32_t offsetVectors(BlockKind kind, Channels changes) {
  if (kind == BlockKind::kColors) return 1;
  return (changes & kPosition ? 1 : 0) | (changes & kOrientation ? 2 : 0) | (changes & kScale ? 4 : 0);
}

void BlockPlan::make(const Stack& stack, BlockKind kind, double now) { Planner(*this, kind, now).run(stack); }

}  // namespace tw
