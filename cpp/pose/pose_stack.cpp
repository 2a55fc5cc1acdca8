#include "pose/pose_stack.hpp"

#include "pose/aim_turns.hpp"
#include "pose/plain_layers.hpp"

namespace tw {
namespace {

// Moves `after` back toward `before`, to `weight` of the way between them.
template <class L>
void blend(const Pose<L>& before, const Shear<L>& shearBefore, Pose<L>& after, Shear<L>& shear, L weight,
           bool turns) {
  // Unlike lerp, this keeps a pose that is not finite out of the lanes that have no share in it.
  const auto mix = [weight](const L* from, L* to, int count) {
#pragma GCC unroll 1
    for (int part = 0; part < count; ++part)
      to[part] = select(weight == L{}, from[part], lerp(from[part], to[part], weight));
  };
  const Quat<L> orientation =
      turns ? slerp(before.orientation, after.orientation, weight) : after.orientation;
  mix(&before.position.x, &after.position.x, 10);
  mix(shearBefore.entries, shear.entries, 6);
  if (turns) after.orientation = orientation;
}

void applySteps(Layer& layer, const Poses& poses, int lane, double time, const Frame* frame) {
  if (poses.wide() && time == kInfinity && !layer.track->persists) {
    const PoseRowCache* cache = PoseRowCache::of(*layer.track->row);
    if (cache && cache->endEffect.size())
      return applyEffect(Effects{cache->endEffect.data(), false}.get(0), poses, layer.reads());
  }
  // A frame's batches take this way too, so a layer that is folded comes to exactly what it showed.
  if (isPlain(layer)) {
    const PlainLayer plain{&layer, layer.track->row.get(), static_cast<Pose<double>*>(poses.pose),
                           static_cast<Shear<double>*>(poses.shear), time};
    return applyPlainLayers(&plain, 1);
  }
  LayerWalk walk(layer, poses, lane);
  // Anchors follow the track's clock.
  if (!layer.detached) walk.frame = frame;
  walk.run(time, layer.skipFinite);
}

}  // namespace

void PoseStack::applyFully(Layer& layer, const Poses& poses, int lane, double time,
                           const Frame* frame) const {
  if (!layer.track) return effectsOf(layer).applyTo(poses, lane, layer.reads());
  applySteps(layer, poses, lane, time, frame);
  if (layer.offsets) addOffsets(layer, poses, lane, time);
}

bool PoseStack::prepare(Layer& layer) {
  if ((layer.changes() & kShear && !allowShear()) || !preparePoseLayer(layer)) return false;
  const auto isLive = [](const Layer& each) {
    return !each.done() && each.track->program().traits.value_or(KernelTraits{}).hasLiveInputs;
  };
  layer.nearLiveInputs = isLive(layer);
  for (size_t index = 0; mayBeLive_ && index < layers_.size(); ++index)
    layer.nearLiveInputs |= isLive(*layers_[index]);
  mayBeLive_ = layer.nearLiveInputs;
  return true;
}

void PoseStack::evaluate(const Poses& poses, int lane, size_t first, size_t end, const Frame* frame) const {
  for (size_t index = first; index < end; ++index) {
    Layer& layer = *layers_[index];
    applyLayer(layer, poses, lane, layer.time, layer.weight, frame);
  }
}

void PoseStack::evaluateAll(const Poses& poses) const {
  rest_.copyTo(poses);
  evaluate(poses, 0, 0, layers_.size());
}

void PoseStack::applyLayer(Layer& layer, const Poses& poses, int lane, double time, double weight,
                           const Frame* frame) const {
  if (!layer.shown || weight == 0 || (!poses.wide() && !has(layer.lanes, lane))) return;
  Poses own = poses;
  bool masked = false;
  if (poses.wide()) {
    own = {poses.quads() + layer.first / 4, poses.shearQuads() + layer.first / 4, layer.count};
    // A summary does nothing in the lanes that are not its own.
    masked = layer.track && laneRange(layer.first, layer.count) & lanes_ & ~layer.lanes;
    lane = layer.first;
  }
  if (masked || weight != 1 || layer.anyCeded)
    return applyInPart(layer, own, lane - layer.first, time, weight, frame);
  applyFully(layer, own, lane - layer.first, time, frame);
}

[[gnu::noinline]] void PoseStack::applyInPart(Layer& layer, const Poses& poses, int lane, double time,
                                              double weight, const Frame* frame) const {
  PoseBlock saved;
  poses.copyTo(saved.view());
  applyFully(layer, poses, lane, time, frame);
  if (layer.anyCeded) saved.view(poses.count).copyTo(poses, layer.masks->ceded.from(layer.first + lane));
  const bool turns = layer.changes() & kOrientation && weight != 1;
  if (!poses.wide()) {
    const State before = saved.view(1).get(0);
    return blend(before.pose, before.shear, *static_cast<Pose<double>*>(poses.pose),
                 *static_cast<Shear<double>*>(poses.shear), weight, turns);
  }
  for (int quad = 0; quad < poses.count / 4; ++quad) {
    const I4 touched = I4{1, 2, 4, 8} & static_cast<int32_t>(layer.lanes >> (layer.first + 4 * quad) & 15);
    blend(saved.poses[quad], saved.shears[quad], poses.quads()[quad], poses.shearQuads()[quad],
          select(touched != 0, splat<F4>(weight), F4{}), turns);
  }
}

State PoseStack::stateBefore(Layer& layer, const TimeNode& node, int lane, double instant,
                             double time) const {
  State state = restOf(lane);
  for (Layer* beneath : layers_) {
    if (beneath == &layer) break;
    const Clock* clock = beneath->track && !beneath->detached ? &beneath->track->clock : nullptr;
    applyLayer(*beneath, viewOf(state), lane, clock ? clock->timeAt(instant) : beneath->time,
               clock ? clock->weightAt(instant) : beneath->weight, nullptr);
  }
  LayerWalk walk(layer, viewOf(state), lane - layer.first);
  walk.stopAt = node.index;
  walk.run(time, layer.skipFinite);
  return state;
}

void PoseStack::fold(size_t count) {
  evaluate(rest_, 0, 0, count);
  Channels changes = 0;
  for (size_t index = 0; index < count; ++index) changes |= layers_[index]->changes();
  if (!(changes & kOrientation)) return;
  // Otherwise the rounding of each play's turn would build up in the quaternion's length.
  if (rest_.wide()) {
    for (int quad = 0; quad < kBlockQuads; ++quad) {
      rest_.quads()[quad].orientation = normalized(rest_.quads()[quad].orientation);
    }
  } else {
    Quat<double>& orientation = static_cast<Pose<double>*>(rest_.pose)->orientation;
    orientation = normalizedOrIdentity(orientation);
  }
}

bool PoseStack::merge(size_t first, size_t end, Layer& summary) {
  if (!summary.playCache.resize(Effects::doublesFor(width_))) return false;
  // The probes run on the whole block at once; only reading the effect off them is done lane by lane.
  PoseBlock samples;
  PoseBlock results[kMostProbes];
  const int count = probeCount(summary.reads());
  rest_.copyTo(samples.view());
  evaluate(samples.view(width_), 0, 0, first);
  samples.view(width_).copyTo(results[0].view());
  for (int index = 0; index < count; ++index) {
    if (index) results[index].view(width_).fill(probe(index));
    evaluate(results[index].view(width_), 0, first, end);
  }
  for (int lane = 0; lane < width_; ++lane) {
    Effect<double> effect = noEffect();
    if (has(summary.lanes, lane)) {
      State own[kMostProbes];
      for (int index = 0; index < count; ++index) own[index] = results[index].view(width_).get(lane);
      effect = effectFromProbes(samples.view(width_).get(lane), own, count);
      clearEffect(effect, ~summary.changes());
    }
    effectsOf(summary).set(lane, effect);
  }
  return true;
}

bool PoseStack::freeze(size_t index, const ChannelLanes& taken, Lanes whole, Layer& summary) {
  if (!summary.playCache.resize(Effects::doublesFor(width_))) return false;
  const Layer& layer = *layers_[index];
  summary.nearLiveInputs = mayBeLive_;
  PoseBlock before{};
  PoseBlock after;
  loadRest(before);
  evaluate(before.view(width_), 0, 0, index);
  before.view(width_).copyTo(after.view());
  evaluate(after.view(width_), 0, index, index + 1);
  for (int lane = 0; lane < width_; ++lane) {
    Effect<double> effect = noEffect();
    if (has(whole, lane)) {
      const auto apply = [&](State& state) { evaluate(viewOf(state), lane, index, index + 1); };
      effect = measureEffect(before.view(width_).get(lane), layer.reads(), apply);
      clearEffect(effect, ~taken.at(lane));
    } else if (has(summary.lanes, lane)) {
      const State from = before.view(width_).get(lane);
      State to = from;
      copyChannels(after.view(width_).get(lane), taken.at(lane), to);
      appendChange(effect, from, to);
      // A lookAt beneath allows for turns in the parent's space only, so they must stay what they were.
      if (mayBeLive_ && taken.at(lane) & kOrientation) {
        effect.before = kTurnOfLayer(layer, lane, layer.time, layer.weight);
        effect.after =
            normalizedOrIdentity(inverse(effect.before * from.pose.orientation) * to.pose.orientation);
      }
    }
    effectsOf(summary).set(lane, effect);
  }
  return true;
}

// In an Effect, only the position depends on other channels.
Channels PoseStack::readers(const Layer& layer) const {
  return layer.closedForm ? layer.changes() & kPosition : layer.changes();
}

void PoseStack::uncoverSummary(Layer& summary, int channel, Lanes lanes) {
  for (int lane = 0; lane < width_; ++lane) {
    if (!has(lanes, lane)) continue;
    Effect<double> effect = effectsOf(summary).get(lane);
    clearEffect(effect, 1 << channel);
    effectsOf(summary).set(lane, effect);
  }
}

void PoseStack::adoptDoneOverlays() {
  const size_t above = overlaysAboveDone();
  PoseBlock beneath;
  rest_.copyTo(beneath.view(width_));
  evaluate(beneath.view(width_), 0, 0, layers_.size() - above);
  const Lanes lanes = dropDoneOverlays();
  for (int lane = 0; lane < width_; ++lane) {
    if (has(lanes, lane)) adopt(lane, beneath.view(width_).get(lane), 0, above);
  }
}

bool PoseStack::adoptByRules(int lane, const State& shown, const State& given, Channels changed) {
  const OutsideRules rules = outsideRules(lane);
  if (!rules.all()) return adopt(lane, given);
  markStale(Lanes{1} << lane);
  if (const Channels added = changed & ~rules.all()) {
    State wanted = shown;
    copyChannels(given, added, wanted);
    if (!adopt(lane, wanted, rules.all())) return false;
  }
  return rebase(lane, given, changed & rules.base);
}

bool PoseStack::rebase(int lane, const State& state, Channels channels) {
  State rest = rest_.get(lane);
  if (channels & rest.differences(state) & kShear && !allowShear()) return false;
  if (!forgetFinished(channels, lane)) return false;
  copyChannels(state, channels, rest);
  rest_.set(lane, rest);
  return true;
}

bool PoseStack::adopt(int lane, const State& wanted, Channels spared, size_t above) {
  const size_t baseEnd = begunBaseEnd(lane);
  const size_t end = layers_.size() - above;
  State base = rest_.get(lane);
  if (base.differences(wanted) & kShear && !allowShear()) return false;
  evaluate(viewOf(base), lane, 0, baseEnd);
  Channels overlaid = 0;
  Channels reads = 0;
  bool closedForm = true;
  for (size_t index = baseEnd; index < end; ++index) {
    if (!layers_[index]->shown || !has(layers_[index]->lanes, lane)) continue;
    overlaid |= layers_[index]->changes();
    reads |= layers_[index]->reads();
    closedForm &= layers_[index]->closedForm;
  }
  State beneath = wanted;
  if (!closedForm) {
    // Such overlays cannot be undone, so what lies beneath them is changed as what they show has been.
    State shown = beneath = base;
    evaluate(viewOf(shown), lane, baseEnd, end);
    Effect<double> change = noEffect();
    appendChange(change, shown, wanted);
    applyEffect(change, beneath);
  } else if (overlaid) {
    const auto overlays = [&](State& state) { evaluate(viewOf(state), lane, baseEnd, end); };
    // An overlay that turns by weight is only nearly an effect, so the answer is refined from its own result.
    beneath = base;
    for (int round = 0; round < 8; ++round) {
      Effect<double> effect = measureEffect(beneath, reads, overlays);
      clearEffect(effect, ~overlaid);
      State shown = beneath = undoEffect(effect, wanted, beneath);
      overlays(shown);
      if (abs(dot(shown.pose.orientation, wanted.pose.orientation)) > 1 - (width_ > 1 ? 1e-6 : 1e-15)) break;
    }
  }
  copyChannels(base, spared, beneath);
  if (baseEnd == 0) {
    rest_.set(lane, beneath);
    return true;
  }
  Layer* summary = outsideChanges(baseEnd);
  if (!summary) return false;
  Effect<double> effect = effectsOf(*summary).get(lane);
  appendChange(effect, base, beneath);
  effectsOf(*summary).set(lane, effect);
  summary->lanes |= Lanes{1} << lane;
  summary->summaryChanges |= base.differences(beneath);
  return true;
}

Layer* PoseStack::outsideChanges(size_t index) {
  Layer* summary = summaryBeside(index);
  if (summary) return summary;
  summary = Layer::createSummary(width_);
  if (!summary || !summary->playCache.resize(Effects::doublesFor(width_))) {
    delete summary;
    return nullptr;
  }
  for (int lane = 0; lane < width_; ++lane) effectsOf(*summary).set(lane, noEffect());
  return layers_.insert(index, summary) ? summary : nullptr;
}

}  // namespace tw
