// What a write by other code means, channel by channel: the option `outside` of a play.
#include "timing/stack.hpp"

namespace tw {
namespace {

// A play has a say from its first update to its last write.
bool hasSay(const Layer& layer) { return layer.track && layer.shown && !layer.settled(); }

// A rule that a play names comes before the animator's, and a newer one before an older.
double rankOf(const Track& track) { return track.namesOutside ? track.id : 0; }

}  // namespace

OutsideRules Stack::outsideRules(int lane) const {
  bool allAdd = true;
  for (const Layer* layer : layers_) allAdd &= !layer->track || layer->track->outside == Outside::kAdd;
  if (allAdd) return {};

  const Track* deciders[kChannelCount] = {};
  Channels inUse = 0;
  for (const Layer* layer : layers_) {
    if (!has(layer->lanes, lane)) continue;
    const bool says = hasSay(*layer);
    if (!says || layer->track->outside != Outside::kBase) inUse |= layer->reads();
    if (!says) continue;
    const Channels driven = layer->driven().at(lane);
    inUse |= driven;
    for (int channel = 0; channel < kChannelCount; ++channel) {
      const Track*& decider = deciders[channel];
      if (has(driven, channel) && (!decider || rankOf(*layer->track) > rankOf(*decider)))
        decider = layer->track.get();
    }
  }
  OutsideRules rules;
  for (int channel = 0; channel < kChannelCount; ++channel) {
    const Outside rule = deciders[channel] ? deciders[channel]->outside : Outside::kAdd;
    if (rule == Outside::kBase) rules.base |= 1 << channel;
    if (rule == Outside::kIgnore) rules.ignored |= 1 << channel;
  }
  // What no play drives is part of the base too, so that a step in local space follows a turn from outside.
  if (rules.base) rules.base |= static_cast<Channels>(~inUse);
  return rules;
}

Lanes Stack::lanesOnBase() const {
  Lanes lanes = 0;
  for (const Layer* layer : layers_) {
    if (hasSay(*layer) && layer->track->outside == Outside::kBase) lanes |= layer->lanes;
  }
  return withoutStale(lanes);
}

bool Stack::forgetFinished(Channels channels, int lane) {
  ChannelLanes forgotten;
  forgotten.add(channels, Lanes{1} << lane);
  for (Layer* layer : layers_) {
    const Channels own = layer->changes() & channels;
    if (!layer->settled() || !own || !has(layer->lanes, lane)) continue;
    if (!layer->allowMasks()) return false;
    layer->masks->covers.remove(forgotten);
    layer->masks->goals.remove(forgotten);
    if (layer->track) {
      layer->masks->ceded.add(forgotten);
      layer->anyCeded = true;
      continue;
    }
    for (int channel = 0; channel < kChannelCount; ++channel) {
      if (has(own, channel)) uncoverSummary(*layer, channel, Lanes{1} << lane);
    }
  }
  return true;
}

}  // namespace tw
