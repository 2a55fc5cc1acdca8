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
  if (!layer->copyData(width, data)) {
    delete layer;
    return nullptr;
  }
  layer->findActiveSpan();
  return layer;
}

Layer* Layer::createSummary(int width) {
  auto* layer = new Layer;
  if (!layer) return nullptr;
  layer->count = width;
  layer->shown = layer->coversKnown = true;
  return layer;
}

Layer::~Layer() {
  if (track) --track->layerCount;
}

bool Layer::copyData(int width, const double* data) {
  const Program& program = track->program();
  const size_t timingRows = track->staggered + track->stretched;
  const bool exact = width == 1 || program.accumulates;
  const size_t doubleRows = timingRows + (exact ? program.columnCount : 0);
  if (!doubles_.resize(doubleRows * count)) return false;
  if (width > 1 && !floatColumns_.resize(program.columnCount * count)) return false;

  // Lanes that the layer leaves alone copy a real one, so that they widen no bound.
  const int realLane = __builtin_ctzll(lanes);
  for (size_t row = 0; row < timingRows + program.columnCount; ++row) {
    for (int lane = 0; lane < count; ++lane) {
      const double value = data[row * width + (has(lanes, first + lane) ? first + lane : realLane)];
      if (row < doubleRows) doubles_[row * count + lane] = row == 0 && track->staggered ? -value : value;
      if (row >= timingRows && width > 1) floatAt(row - timingRows, lane) = value;
    }
  }
  if (track->staggered) spread.lead = doubles_.data();
  if (track->stretched) spread.stretch = doubles_.data() + (timingRows - 1) * count;
  if (exact) exactColumns_ = doubles_.data() + timingRows * count;
  return true;
}

double Layer::trackTimeOf(double own, int lane) const {
  if (track->program().spreadIndex) return own;
  return track->row->spreadStart - (spread.lead ? spread.lead[lane] : 0) +
         own * (spread.stretch ? spread.stretch[lane] : 1);
}

bool Layer::hasBegun(int lane) const {
  return shown && has(lanes, lane) && (!track || time >= trackTimeOf(track->row->firstStart, lane - first));
}

void Layer::findActiveSpan() {
  const Row& row = *track->row;
  activeFrom = spread.leastLead = kInfinity;
  activeTo = spread.mostLead = -kInfinity;
  for (int lane = 0; lane < count; ++lane) {
    const double lead = spread.lead ? spread.lead[lane] : 0;
    spread.leastLead = min(spread.leastLead, lead);
    spread.mostLead = max(spread.mostLead, lead);
    activeFrom = min(activeFrom, trackTimeOf(row.firstStart, lane));
    activeTo = max(activeTo, trackTimeOf(row.lastEnd, lane));
  }
}

bool Layer::latch(double now) {
  if (!track || track->state == TrackState::kHidden) return false;
  const double newTime = withinActiveSpan(track->clock.timeAt(now));
  const double newWeight = track->clock.weightAt(now);
  const bool changed = !shown || newTime != time || newWeight != weight || skipFinite != track->skipFinite;
  time = newTime;
  weight = newWeight;
  skipFinite = track->skipFinite;
  shown = true;
  return changed;
}

}  // namespace tw
