#include "timing/stack.hpp"

namespace tw {
namespace {

// A summary costs about as much as this many plain layers, and much more to make.
constexpr size_t kLayersWorthMerging = 6;

// Finds the channels that a done layer has brought all the way to a goal.
class GoalsReached final : public Walk {
 public:
  GoalsReached(const Layer& layer, int lane) : Walk(*layer.track->row, layer.spread().from(lane), 1) {
    run(layer.time, layer.skipFinite);
  }
  Channels channels = 0;

 private:
  void step(const TimeNode& node, const Times& times) override {
    if (node.absolute && node.jumps) {
      channels |= times.offset < 0 ? node.changes & ~node.deferred : node.changes;
    } else if (node.absolute && progressAt(node, times.offset) == 1) {
      channels |= node.changes;
    }
  }
};

void findCovers(Layer& layer) {
  layer.coversKnown = true;
  if (layer.weight != 1 || !layer.masks) return;
  const bool lanesAgree = abs(layer.time) == kInfinity;
  for (int lane = 0; lane < (lanesAgree ? 1 : layer.count); ++lane) {
    const Channels reached = GoalsReached(layer, lane).channels;
    const Lanes lanes = layer.lanes & (lanesAgree ? ~Lanes{0} : Lanes{1} << (layer.first + lane));
    layer.masks->covers.add(reached, lanes);
  }
  layer.masks->covers.remove(layer.masks->muted);
  layer.masks->covers.remove(layer.masks->ceded);
}

// What is left of a layer where `hidden` does not lie.
ChannelLanes outside(const Layer& layer, const ChannelLanes& hidden) {
  ChannelLanes left = layer.driven();
  left.remove(hidden);
  return left;
}

}  // namespace

bool Stack::add(Track& track, Lanes lanes, const double* data) {
  Layer* layer = Layer::create(track, lanes, width_, data);
  if (!layer) return false;
  if (layer->tier == Tier::kBase) {
    layer->changingBeneath = changing_;
    changing_ |= layer->changes();
  }
  size_t index = layers_.size();
  while (index > 0 && layers_[index - 1]->tier > layer->tier) --index;
  const bool goalsOverOthers = index > 0 && layer->tier == Tier::kBase && track.program().absolute;
  if ((goalsOverOthers && !layer->allowMasks()) || !prepare(*layer)) {
    delete layer;
    return false;
  }
  return layers_.insert(index, layer);
}

Lanes Stack::dropCancelled() {
  Lanes shown = 0;
  for (size_t index = 0; index < layers_.size(); ++index) {
    if (!layers_[index]->cancelled()) continue;
    if (layers_[index]->shown) shown |= layers_[index]->lanes;
    layers_.drop(index);
  }
  layers_.closeGaps();
  return shown;
}

void Stack::settle() {
  dropCovered();
  size_t done = 0;
  while (done < layers_.size() && layers_[done]->done()) ++done;
  if (done) fold(done);
  while (done) layers_.drop(--done);
  layers_.closeGaps();
  bool overlayDone = false;
  changing_ = 0;
  for (const Layer* layer : layers_) {
    if (layer->tier == Tier::kBase && layer->track) changing_ |= layer->changes();
    overlayDone |= layer->tier != Tier::kBase && layer->done();
  }
  if (overlayDone) adoptDoneOverlays();
  mergeDoneRuns();
}

void Stack::drop(size_t index) {
  layers_[index]->detach();
  layers_.drop(index);
}

void Stack::dropCovered() {
  if (layers_.size() < 2) return;
  ChannelLanes hidden;
  // Not by goals that a persist play on the way may yet cancel.
  ChannelLanes hiddenForGood;
  for (size_t index = layers_.size(); index-- > 0;) {
    Layer& layer = *layers_[index];
    if (layer.tier != Tier::kBase) continue;
    // An endless layer would never be folded, so it goes as soon as it is hidden.
    const bool endless = layer.track && !layer.done() && layer.track->row->lastEnd == kInfinity;
    const ChannelLanes visible = outside(layer, endless ? hidden : hiddenForGood);
    if (layer.shown && !layer.persists() && !visible.inAny()) {
      drop(index);
      continue;
    }
    if (layer.done() && !layer.coversKnown) findCovers(layer);
    if (layer.masks) {
      hidden.add(layer.masks->covers);
      hiddenForGood.add(layer.masks->covers);
    }
    if (layer.persists()) hiddenForGood.remove(layer.changes(), layer.lanes);
    if (!layer.reads()) continue;
    // A persist layer may be uncovered again, and then needs what it reads.
    Lanes reading = layer.persists() ? layer.lanes : visible.inAny(readers(layer));
    // Goals read nothing once they have been reached.
    if (layer.masks && layer.track && !layer.track->program().hasRelative)
      reading &= ~layer.masks->covers.inAll(layer.reads());
    hidden.remove(layer.reads(), reading);
    hiddenForGood.remove(layer.reads(), reading);
  }
  layers_.closeGaps();
}

void Stack::mergeDoneRuns() {
  // A goal above a persist play may yet be cancelled, so it is merged with other steps only as a last resort.
  bool goalsApart = false;
  const auto mergeable = [&](const Layer& layer) {
    goalsApart |= layer.persists() && layers_.size() < 4 * kLayersWorthMerging;
    return layer.tier == Tier::kBase && layer.done() && layer.closedForm &&
           !(goalsApart && layer.goals().inAny());
  };
  for (size_t first = 0; first < layers_.size(); ++first) {
    size_t end = first;
    while (end < layers_.size() && mergeable(*layers_[end])) ++end;
    // Merging only saves time, so without the memory for it the layers stay as they are.
    Layer* summary = end - first >= kLayersWorthMerging ? Layer::createSummary(width_) : nullptr;
    for (size_t index = first; summary && index < end; ++index) {
      const Layer& layer = *layers_[index];
      summary->lanes |= layer.lanes;
      summary->summaryChanges |= layer.changes();
      summary->summaryReads |= layer.reads();
      summary->masks->goals.add(layer.goals());
      if (layer.masks) summary->masks->covers.add(layer.masks->covers);
    }
    if (summary && merge(first, end, *summary)) {
      for (size_t index = first; index < end; ++index) layers_.drop(index);
      layers_[first] = summary;
    } else {
      delete summary;
    }
    first = end;
  }
  layers_.closeGaps();
}

void Stack::uncover(const Track& track) {
  Lanes revived = 0;
  for (size_t index = 0; index < layers_.size() && layers_[index]->tier == Tier::kBase; ++index) {
    Layer& layer = *layers_[index];
    if (layer.track.get() == &track) revived |= layer.lanes;
    const Lanes shared = layer.lanes & revived;
    // A layer without masks has no goals to cancel.
    if (!shared || !layer.masks || layer.persists()) continue;
    ChannelLanes cancelled;
    cancelled.add(track.program().changes, shared);
    cancelled.intersect(layer.goals());
    if (!cancelled.inAny()) continue;
    layer.masks->covers.remove(cancelled);
    if (layer.shown) stale_ |= shared;
    if (layer.track) {
      layer.masks->muted.add(cancelled);
      layer.anyMuted = true;
      if (!layer.track->program().hasRelative && !outside(layer, layer.masks->muted).inAny()) drop(index);
    } else {
      layer.masks->goals.remove(cancelled);
      for (int channel = 0; channel < kChannelCount; ++channel) {
        if (cancelled.of[channel]) uncoverSummary(layer, channel, cancelled.of[channel]);
      }
    }
  }
  layers_.closeGaps();
}

double Stack::overlayHiding(const Track& track) const {
  const Channels goals = track.program().absolute;
  Lanes lanes = 0;
  for (const Layer* layer : layers_) {
    if (layer->track.get() == &track) lanes = layer->lanes;
    if (!goals || !lanes || layer->tier == Tier::kBase || !layer->shown || layer->done()) continue;
    // One that is moving only passes its goal.
    const bool still = layer->time == kInfinity || layer->track->clock.speed == 0;
    if (!still || layer->weight != 1 || lanes & ~layer->lanes) continue;
    if (!(goals & ~GoalsReached(*layer, __builtin_ctzll(lanes) - layer->first).channels))
      return layer->track->id;
  }
  return 0;
}

size_t Stack::overlaysAboveDone() const {
  size_t above = 0;
  while (!layers_[layers_.size() - 1 - above]->done()) ++above;
  return above;
}

Lanes Stack::dropDoneOverlays() {
  Lanes lanes = 0;
  for (size_t index = 0; index < layers_.size(); ++index) {
    if (layers_[index]->tier == Tier::kBase || !layers_[index]->done()) continue;
    lanes |= layers_[index]->lanes;
    layers_.drop(index);
  }
  layers_.closeGaps();
  return lanes;
}

size_t Stack::begunBaseEnd(int lane) const {
  size_t end = layers_.size();
  for (; end > 0; --end) {
    const Layer& layer = *layers_[end - 1];
    if (layer.tier == Tier::kBase && layer.hasBegun(lane)) break;
  }
  return end;
}

Layer* Stack::summaryBeside(size_t index) const {
  for (size_t near = index - 1; near <= index && near < layers_.size(); ++near) {
    // One that holds a goal may yet be uncovered, which must not undo a change from outside.
    if (!layers_[near]->track && !layers_[near]->goals().inAny()) return layers_[near];
  }
  return nullptr;
}

}  // namespace tw
