#include "value/value_stack.hpp"

#include <cstring>

#include "value/value_layer.hpp"

namespace tw {
namespace {

// An overlay that lets less than this through is not undone: what lay beneath would have to be absurd.
constexpr double kLeastKept = 0.05;

constexpr int kBlockFloats = 3 * kBlockLanes;

}  // namespace

ValueStack* ValueStack::create(ValueKind kind) {
  auto* stack = new ValueStack(kind);
  if (!stack) return nullptr;
  // A block shows floats, and a lone value up to three doubles.
  const int shownQuads = stack->layout_.isBlock() ? stack->layout_.stateSize() / 4 : 2;
  if (stack->rest_.resize(stack->layout_.stateSize()) && stack->shown_.resize(shownQuads)) return stack;
  stack->release();
  return nullptr;
}

bool ValueStack::prepare(Layer& layer) { return prepareValueLayer(layer, kind_); }

void ValueStack::evaluate(double* state, int components, size_t first, size_t end) const {
  for (size_t index = first; index < end; ++index) {
    const Layer& layer = *layers_[index];
    if (!layer.shown) continue;
    if (layer.track) {
      applyValueLayer(layer, {components, layout_.lanes}, state);
    } else {
      applyEffect(layer.playCache.data(), state, components);
    }
  }
}

void ValueStack::applyEffect(const double* effect, double* state, int components) const {
  for (int component = 0; component < components; ++component) {
    for (int lane = 0; lane < layout_.lanes; ++lane) {
      const int at = layout_.at(component, lane);
      const double offset = component < layout_.components ? effect[at] : 0;
      state[at] = state[at] * effect[layout_.keptAt(lane)] + offset;
    }
  }
}

void ValueStack::clearEffect(double* effect, Lanes lanes) const {
  for (int lane = 0; lane < layout_.lanes; ++lane) {
    if (!has(lanes, lane)) continue;
    for (int component = 0; component < layout_.components; ++component)
      effect[layout_.at(component, lane)] = 0;
    effect[layout_.keptAt(lane)] = 1;
  }
}

void ValueStack::evaluateAll(ValueState& state) const {
  std::memcpy(state.numbers, rest_.data(), rest_.size() * sizeof(double));
  evaluate(state.numbers, layout_.components, 0, layers_.size());
}

void ValueStack::measure(double* effect, size_t first, size_t end) const {
  clearEffect(effect, ~Lanes{0});
  evaluate(effect, layout_.components + 1, first, end);
}

void ValueStack::fold(size_t count) { evaluate(rest_.data(), layout_.components, 0, count); }

bool ValueStack::merge(size_t first, size_t end, Layer& summary) {
  if (!summary.playCache.resize(layout_.effectSize())) return false;
  measure(summary.playCache.data(), first, end);
  return true;
}

bool ValueStack::freeze(size_t index, const ChannelLanes& taken, Lanes /*whole*/, Layer& summary) {
  if (!merge(index, index + 1, summary)) return false;
  clearEffect(summary.playCache.data(), ~taken.of[0]);
  return true;
}

void ValueStack::uncoverSummary(Layer& summary, int /*channel*/, Lanes lanes) {
  clearEffect(summary.playCache.data(), lanes);
}

void ValueStack::adoptDoneOverlays() {
  const size_t above = overlaysAboveDone();
  ValueState state;
  evaluateAll(state);
  ValueState beneath;
  std::memcpy(beneath.numbers, rest_.data(), rest_.size() * sizeof(double));
  evaluate(beneath.numbers, layout_.components, 0, layers_.size() - above);
  const Lanes lanes = dropDoneOverlays();
  adoptState(beneath, above, lanes, true);
  for (int lane = 0; lane < width_; ++lane) {
    if (has(lanes, lane)) shiftHidingOverlays(state, lane);
  }
}

void ValueStack::shiftHidingOverlays(const ValueState& wanted, int lane) {
  size_t first = layers_.size();
  while (first > 0 && layers_[first - 1]->tier != Tier::kBase) --first;
  // The overlays from `end` on let enough through, and stay as they are.
  size_t end = first;
  ValueState effect;
  for (; end < layers_.size(); ++end) {
    measure(effect.numbers, end, layers_.size());
    if (abs(effect.numbers[layout_.keptAt(lane)]) >= kLeastKept) break;
  }
  if (end == first) return;
  const double keptAbove = end < layers_.size() ? effect.numbers[layout_.keptAt(lane)] : 1;
  measure(effect.numbers, first, end);
  const double share = keptAbove * (1 - effect.numbers[layout_.keptAt(lane)]);
  ValueState shown;
  evaluateAll(shown);
  for (int component = 0; component < layout_.components; ++component) {
    const int at = layout_.at(component, lane);
    if (eitherIsToken(wanted.numbers[at], shown.numbers[at])) return;
    const double shift = (wanted.numbers[at] - shown.numbers[at]) / share;
    // Less is only rounding, and would keep the overlay from ending exactly on its goal.
    if (abs(shift) <= 1e-14 * abs(wanted.numbers[at])) continue;
    for (size_t index = first; index < end; ++index) shiftGoals(*layers_[index], layout_, at, shift);
  }
}

ValueStack::Adoption ValueStack::adoptState(const ValueState& wanted, size_t above, Lanes lanes,
                                            bool mayHide) {
  Adoption outcome = kAdopted;
  while (lanes && outcome == kAdopted) {
    // Steps that have yet to start go on top of the change, and so still reach their goals.
    const size_t end = begunBaseEnd(__builtin_ctzll(lanes));
    Lanes sameEnd = 0;
    for (int lane = 0; lane < width_; ++lane) {
      if (begunBaseEnd(lane) == end) sameEnd |= Lanes{1} << lane;
    }
    outcome = adoptBeneath(end, wanted, above, lanes & sameEnd, mayHide);
    lanes &= ~sameEnd;
  }
  return outcome;
}

ValueStack::Adoption ValueStack::adoptBeneath(size_t end, const ValueState& wanted, size_t above, Lanes lanes,
                                              bool mayHide) {
  ValueState base;
  ValueState overlays;
  measure(base.numbers, 0, end);
  measure(overlays.numbers, end, layers_.size() - above);
  for (int at = 0; at < layout_.stateSize(); ++at) {
    const int lane = at % layout_.lanes;
    if (!has(lanes, lane)) continue;
    // What must lie beneath the overlays for them to show what is wanted.
    const double keptByOverlays = overlays.numbers[layout_.keptAt(lane)];
    const double beneath = abs(keptByOverlays) < kLeastKept
                               ? wanted.numbers[at]
                               : (wanted.numbers[at] - overlays.numbers[at]) / keptByOverlays;
    const double keptByBase = base.numbers[layout_.keptAt(lane)];
    if (keptByBase == 1) {
      rest_[at] = beneath - base.numbers[at];
      continue;
    }
    // Steps under way would shrink a change to the rest state, so it goes in a summary on top of them.
    const double before = rest_[at] * keptByBase + base.numbers[at];
    const bool hides = eitherIsToken(before, beneath);
    if (hides && !mayHide) return kLeftAlone;
    Layer* summary = outsideChanges(end);
    if (!summary) return kOutOfMemory;
    summary->lanes |= lanes;
    summary->summaryChanges = 1;
    if (hides) {
      summary->playCache[at] = beneath;
      summary->playCache[layout_.keptAt(lane)] = 0;
      summary->masks->covers.of[0] = 1;
    } else {
      summary->playCache[at] += beneath - before;
    }
  }
  return kAdopted;
}

Layer* ValueStack::outsideChanges(size_t index) {
  Layer* summary = summaryBeside(index);
  if (summary) return summary;
  summary = Layer::createSummary(width_);
  if (!summary || !summary->playCache.resize(layout_.effectSize())) {
    delete summary;
    return nullptr;
  }
  clearEffect(summary->playCache.data(), ~Lanes{0});
  return layers_.insert(index, summary) ? summary : nullptr;
}

Lanes ValueStack::changedLanes(const double* values) const {
  // JavaScript has compared a lone value already.
  if (width_ == 1) return 1;
  Lanes lanes = 0;
  for (int at = 0; at < layout_.stateSize(); ++at) {
    if (values[at] != shown_[at / 4][at % 4]) lanes |= Lanes{1} << at / layout_.components;
  }
  return lanes;
}

ValueStack::Adoption ValueStack::adopt(const double* values, Lanes among) {
  Lanes lanes = changedLanes(values) & among;
  if (!lanes) return kAdopted;
  ValueState wanted;
  for (int lane = 0; lane < width_; ++lane)
    encodeValue(kind_, values + layout_.components * lane, wanted.numbers + lane, layout_.lanes);
  for (int lane = 0; lane < width_; ++lane) {
    const OutsideRules rules = has(lanes, lane) ? outsideRules(lane) : OutsideRules{};
    if (!rules.all()) continue;
    if (rules.base) {
      if (!forgetFinished(1, lane)) return kOutOfMemory;
      for (int component = 0; component < layout_.components; ++component)
        rest_[layout_.at(component, lane)] = wanted.numbers[layout_.at(component, lane)];
    }
    markStale(Lanes{1} << lane);
    overwritten_ = true;
    lanes &= ~(Lanes{1} << lane);
  }
  if (!lanes) return kAdopted;
  // A token cannot be shifted, only hidden, along with every later `set` of the plays under way. So that
  // waits until a new play needs something to start from.
  bool hasNewPlay = false;
  for (const Layer* layer : layers_) hasNewPlay |= !layer->shown;
  const Adoption outcome = adoptState(wanted, 0, lanes, hasNewPlay);
  // What has just been taken in must not count as a change to write back.
  double unwritten[kBlockFloats];
  if (outcome == kAdopted) show(unwritten);
  return outcome;
}

bool ValueStack::show(double* values) {
  ValueState state;
  evaluateAll(state);
  if (kind_ == ValueKind::kColorBlock) {
    decodeColorBlock(state, reinterpret_cast<float*>(values));
  } else if (kind_ == ValueKind::kNumberBlock) {
    decodeNumberBlock(state, reinterpret_cast<float*>(values));
  } else {
    std::memset(values, 0, shown_.size() * sizeof(F4));
    if (kind_ == ValueKind::kColor) {
      decodeColor(state, values);
    } else {
      values[0] = state.numbers[0];
    }
  }
  // Comparing bits serves floats and doubles alike.
  I4 differences{};
  for (F4& last : shown_) {
    differences |= load<I4>(values) ^ load<I4>(&last);
    last = load<F4>(values);
    values += 2;
  }
  return laneBits(differences != 0) != 0;
}

bool ValueStack::update(ValueSlot& slot) {
  slot.written = latch(slot.now);
  if (!slot.written) return false;
  const bool changed = show(slot.values) || overwritten_;
  overwritten_ = false;
  return changed;
}

bool ValueStack::holds(double token) const {
  for (const Layer* layer : layers_) {
    for (const double number : layer->playCache) {
      if (number == token) return true;
    }
  }
  return rest_[0] == token;
}

}  // namespace tw
