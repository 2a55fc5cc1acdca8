#include "timing/layer.hpp"

namespace tw {

Layer* Layer::create(Track& track, Lanes lanes, int width, const double* data) {
  auto* layer = new Layer;
  if (!layer) return nullptr;
  layer->track.reset(&track);
  ++track.layerCount;
  layer->tier = track.tier;
  layer->lanes = lanes;
  layer->first = __builtin_ctzll(lanes) & ~3;
  layer->count = width == 1 ? 1 : ((kBlockLanes + 3 - __builtin_clzll(lanes)) & ~3) - layer->first;
  if (!track.staggered && !track.stretched && !track.program().columnCount) return layer;
  layer->numbers_ = InstanceNumbers::create(track, data, width, lanes, layer->first, layer->count);
  if (layer->numbers_) return layer;
  delete layer;
  return nullptr;
}

Layer* Layer::createSummary(int width) {
  auto* layer = new Layer;
  if (!layer || !layer->allowMasks()) {
    delete layer;
    return nullptr;
  }
  layer->count = width;
  layer->shown = layer->coversKnown = true;
  return layer;
}

Layer::~Layer() {
  if (track && !detached) --track->layerCount;
  delete masks;
  delete offsets;
  delete numbers_;
}

bool Layer::allowMasks() {
  if (!masks) masks = new LayerMasks;
  return masks != nullptr;
}

void Layer::detach() {
  if (!track || detached) return;
  detached = true;
  track->loseLayer();
}

ChannelLanes Layer::driven() const {
  ChannelLanes own;
  own.add(changes(), lanes);
  if (anyCeded) own.remove(masks->ceded);
  return own;
}

ChannelLanes Layer::goals() const {
  if (!masks) return {};
  ChannelLanes own = masks->goals;
  own.add(masks->covers);
  if (track) own.add(track->program().absolute, lanes);
  own.remove(masks->muted);
  own.remove(masks->ceded);
  return own;
}

bool Layer::hasBegun(int lane) const {
  if (!shown || !has(lanes, lane)) return false;
  if (!track || time >= trackTimeOf(*track->row, spread().from(lane - first), track->row->firstStart))
    return true;
  // An entrance holds its first state while it waits, which hides any change beneath it.
  for (const ProgramNode& node : track->program().nodes) {
    if (node.goal && (node.inverted || (node.jumps && node.changes & ~node.deferred))) return true;
  }
  return false;
}

}  // namespace tw
