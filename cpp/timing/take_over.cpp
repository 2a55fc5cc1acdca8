// How a new play takes channels over from earlier ones. A layer that loses all it has is kept as it stands,
// and so is folded like one that was stopped. A layer that loses a part leaves that alone from then on, and a
// summary beside it keeps the change that it had made there.
#include "timing/stack.hpp"

namespace tw {
namespace {

bool isRunning(const Layer& layer) { return layer.shown && !layer.done() && layer.track->clock.speed != 0; }

}  // namespace

int Stack::takeOver(const Track& track, Channels channels, double firstSpared, double now) {
  stale_ = latch(now);
  ChannelLanes claimed;
  // The track may write the same number through another stack, and so have no layer here.
  if (width_ == 1) claimed.add(channels, 1);
  for (const Layer* layer : layers_) {
    if (layer->track.get() == &track) claimed.add(channels, layer->lanes);
  }
  int flags = 0;
  bool changed = false;
  // From the top down, so that gaps and new summaries never lie beneath the layer at hand.
  for (size_t index = layers_.size(); index-- > 0;) {
    const Layer& layer = *layers_[index];
    const bool spared = layer.persists() || (layer.track && layer.track->id >= firstSpared);
    if (layer.tier != Tier::kBase || spared) continue;
    // Otherwise it may go on changing after its own time has stopped, by what it reads.
    const bool selfContained = layer.closedForm && (index == 0 || !(layer.reads() & ~channels));
    if (layer.done() && selfContained) continue;
    ChannelLanes taken = layer.driven();
    taken.intersect(claimed);
    if (layer.masks) taken.remove(layer.masks->covers);
    if (!taken.inAny()) continue;
    if (isRunning(layer)) flags |= kInterrupted;
    if (!cede(index, taken, selfContained)) flags |= kIncomplete;
    changed = true;
  }
  layers_.closeGaps();
  if (changed) settle();
  return flags;
}

bool Stack::cede(size_t index, const ChannelLanes& taken, bool selfContained) {
  Layer& layer = *layers_[index];
  ChannelLanes left = layer.driven();
  left.remove(taken);
  const bool whole = !left.inAny();
  if (whole && selfContained && layer.shown) {
    layer.detach();
    return true;
  }
  if (!whole && !layer.allowMasks()) return false;

  if (layer.shown) {
    Layer* summary = Layer::createSummary(width_);
    if (!summary) return false;
    summary->lanes = taken.inAny();
    for (int channel = 0; channel < kChannelCount; ++channel) {
      if (taken.of[channel]) summary->summaryChanges |= 1 << channel;
    }
    summary->masks->goals = layer.goals();
    summary->masks->goals.intersect(taken);
    // An instance that loses everything must fare as a lone object would, whose layer is detached above.
    const Lanes wholeLanes = selfContained && index > 0 ? summary->lanes & ~left.inAny() : 0;
    if (wholeLanes) summary->summaryReads = layer.reads();
    if (!freeze(index, taken, wholeLanes, *summary)) {
      delete summary;
      return false;
    }
    // Beneath the layer it can be folded sooner, but there it must not sway what the layer reads.
    const bool beneath = layer.closedForm && !(layer.reads() & summary->summaryChanges);
    if (!layers_.insert(beneath ? index : index + 1, summary)) return false;
    if (beneath) ++index;
  }

  if (whole) {
    drop(index);
  } else {
    layer.masks->ceded.add(taken);
    layer.anyCeded = true;
  }
  return true;
}

}  // namespace tw
