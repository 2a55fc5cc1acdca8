// What stands in for a section of a long pose sequence that is at rest: its last goals if those suffice, and
// otherwise its effect, measured once for all the plays of the row.
#include <initializer_list>

#include "pose/layer_walk.hpp"

namespace tw {
namespace {

// Finds whether a section at rest has one effect for all instances.
class EffectCheck final : public Walk {
 public:
  explicit EffectCheck(const Row& row) : Walk(row, {}, 1) {}

  bool passes(const Section& section, SectionState rest) {
    runAtRest(section, rest);
    return passes_;
  }

 private:
  void step(const TimeNode& node, const Times& times) override {
    const double progress = progressAt(node, times.offset);
    if (node.isIdleAt(times.offset, progress)) return;
    const PoseKernel& kernel = PoseKernel::of(node);
    // Short of its goal, a step with an anchor depends on its play.
    passes_ &= kernel.traits.closedForm && !kernel.traits.hasLiveInputs &&
               (!kernel.traits.needsAnchor || node.keysAt || arrives(progress));
    for (int amount = 0; amount < kernel.amounts; ++amount) passes_ &= !node.params[amount].isColumn();
    passes_ &= !node.keysAt || !program_.columnCount;
  }

  void earlierRuns(const TimeNode& node, const Times& times) override {
    if (times.offset >= 0) runEndOfRun(node);
  }

  bool standIn(const Section& section, SectionState state) override {
    if (!passes_ || runLastGoals(section, state)) return true;
    return state != kMoving && PoseRowCache::of(row_)->sections[section.index].atRest[state].known;
  }

  bool passes_ = true;
};

bool doesNothing(const Effect<double>& effect) {
  const Effect<double> none = noEffect();
  for (int field = 0; field < kEffectNumbers; ++field) {
    if (fieldsOf<double>(effect)[field] != fieldsOf<double>(none)[field]) return false;
  }
  return true;
}

bool measureSection(Layer& layer, const Section& section, SectionState rest, PoseRowCache& cache) {
  const bool reached = rest == kWaiting || section.lastEnd < kInfinity;
  if (!reached || section.goals[rest].suffice || !EffectCheck(*layer.track->row).passes(section, rest))
    return true;
  Effect<double> effect = measureEffect(State{}, section.reads, [&](State& state) {
    LayerWalk(layer, viewOf(state), 0).runAtRest(section, rest);
  });
  clearEffect(effect, ~section.changes);
  const bool acts = !doesNothing(effect);
  cache.sections[section.index].atRest[rest] = {true, acts,
                                                static_cast<uint32_t>(cache.sectionEffects.size())};
  return !acts || cache.sectionEffects.push(effect);
}

// Finds the anchors of a section, whose own parts have been looked at already.
class AnchorFinder final : public Walk {
 public:
  AnchorFinder(const Row& row, PoseSection& found)
      : Walk(row, {}, 1), cache_(*PoseRowCache::of(row)), found_(found) {}

 private:
  void step(const TimeNode& node, const Times& times) override {
    if (cache_.playCacheOffsets[node.index] < 0 || !needsAnchor(node)) return;
    found_.holdsAnchor = true;
    found_.endsOnAnchor |= times.offset >= 0 && !arrives(progressAt(node, times.offset));
  }

  bool standIn(const Section& section, SectionState state) override {
    if (state == kMoving) return false;
    const PoseSection& part = cache_.sections[section.index];
    found_.holdsAnchor |= part.holdsAnchor;
    found_.endsOnAnchor |= state == kEnded && part.endsOnAnchor;
    return true;
  }

  const PoseRowCache& cache_;
  PoseSection& found_;
};

}  // namespace

bool measureSections(Layer& layer, PoseRowCache& cache) {
  const Row& row = *layer.track->row;
  const Buffer<Section>& sections = row.sections->all;
  if (cache.sections.size()) return true;
  if (!cache.sections.resize(sections.size())) return false;
  // From the inside out, so that each builds on its parts.
  for (size_t index = sections.size(); index-- > 0;) {
    if (cache.playCacheSize) AnchorFinder(row, cache.sections[index]).runAtRest(sections[index], kEnded);
    for (const SectionState rest : {kWaiting, kEnded}) {
      if (measureSection(layer, sections[index], rest, cache)) continue;
      cache.sections.clear();
      cache.sectionEffects.clear();
      return false;
    }
  }
  return true;
}

bool LayerWalk::standIn(const Section& section, SectionState state) {
  if (section.first >= stopAt) return true;
  if (section.end > stopAt) return false;
  const PoseRowCache& cache = *PoseRowCache::of(row_);
  const PoseSection& own = cache.sections[section.index];
  if (frame && own.holdsAnchor && layer_.playCache.size()) {
    // Anchors must see their steps end or go back to waiting, so such a section is walked once as it comes to
    // rest; and once at each turn, when they are taken anew.
    double& lastState = layer_.playCache[cache.playCacheSize * layer_.count + section.index];
    const double stateOnTurn = static_cast<double>(state) + 4.0 * layer_.track->turns;
    const bool changed = lastState != stateOnTurn;
    lastState = stateOnTurn;
    if (changed) return false;
  }
  if (state == kEnded && own.endsOnAnchor && layer_.playCache.size()) return false;
  // A goal that has been cancelled hides nothing, and has no part in an effect.
  if (layer_.anyMuted) return !program_.hasRelative && runLastGoals(section, state);
  if (runLastGoals(section, state)) return true;
  if (state == kMoving || !own.atRest[state].known) return false;
  if (own.atRest[state].acts)
    applyEffect(cache.sectionEffects[own.atRest[state].effect], poses_, section.reads);
  return true;
}

}  // namespace tw
