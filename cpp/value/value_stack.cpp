#include "value/value_stack.hpp"

#include "math/oklab.hpp"

namespace tw {
namespace {

// An overlay that lets less than this through is not undone: what lay beneath would have to be absurd.
constexpr double kLeastKept = 0.05;

bool eitherIsToken(double a, double b) { return max(abs(a), abs(b)) >= kLeastToken; }

// A step's goals take two lanes in the play cache where all instances share them.
int goalLanes(const Layer& layer, const TimeNode& step) {
  return step.params->isColumn() ? max<int>(layer.count, 2) : 2;
}

}  // namespace

class ValueStack::LayerWalk final : public Walk {
 public:
  LayerWalk(const Layer& layer, int goalRows, int rows, int stride)
      : Walk(*layer.track->row, layer.spread(), layer.count),
        layer_(layer),
        goals_(layer.playCache.data()),
        goalRows_(goalRows),
        rows_(rows),
        stride_(stride) {}

  // Moves each of the layer's lanes its share of the way to `goals`, which has a row every `goalStride`.
  [[gnu::noinline]] void mix(const double* goals, int goalStride) {
    if (eitherIsToken(*state, *goals)) shares[0] = shares[0] > 0;
    const int laneMask = goalStride > 2 ? ~0 : 0;
    for (int row = 0; row < rows_; ++row, goals += goalStride) {
      double* own = state + row * stride_;
      for (int lane = 0; lane < count_; lane += 2)
        store(own + lane,
              lerp(load<D2>(own + lane), load<D2>(goals + (lane & laneMask)), load<D2>(shares + lane)));
    }
  }

  // At the layer's first lane.
  double* state = nullptr;
  double shares[kBlockLanes];

 private:
  void step(const TimeNode& node, const Times& times) override {
    const int goalStride = goalLanes(layer_, node);
    const double* goals = goals_;
    goals_ += goalRows_ * goalStride;
    if (!times.lanes && times.offset < 0) return;
    const Lanes active = (layer_.lanes & ~layer_.muted(0)) >> layer_.first;
    if (count_ == 1) {
      store(shares, D2{active ? progressAt(node, times.offset) : 0, 0});
    } else {
      F4 progress[kBlockLanes / 4];
      progressAt(node, times, count_, progress);
      for (int lane = 0; lane < count_; lane += 4) {
        const I4 own = I4{1, 2, 4, 8} & static_cast<int32_t>(active >> lane);
        const F4 four = select(own != 0, progress[lane / 4], F4{});
        store(shares + lane, D2{four[0], four[1]});
        store(shares + lane + 2, D2{four[2], four[3]});
      }
    }
    mix(goals, goalStride);
  }

  const Layer& layer_;
  const double* goals_;
  const int goalRows_, rows_, stride_;
};

ValueStack* ValueStack::create(Kind kind) {
  auto* stack = new ValueStack(kind);
  if (!stack || stack->rest_.resize(stack->size() + 2 * stack->shownQuads())) return stack;
  stack->release();
  return nullptr;
}

[[gnu::noinline]] void ValueStack::encode(const double* value, double* column, int stride) const {
  *column = *value;
  if (rows_ == kNumber) return;
  double rgb[3];
  double back[6] = {};
  // This order of arguments turns NaN into 0.
  for (int part = 0; part < 3; ++part) rgb[part] = min(max(0.0, value[part]), 1e30);
  for (int part = 0; part < 3; ++part) back[2 * part] = column[part * stride] = coneRoot(part, rgb);
  if (rows_ != kColor) return;
  rootsToLinear(back, 2);
  for (int part = 0; part < 3; ++part) column[(3 + part) * stride] = rgb[part] - back[2 * part];
}

// The play cache holds each step's goals in turn, as rows.
bool ValueStack::prepare(Layer& layer) {
  const Row& row = *layer.track->row;
  size_t total = 0;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    const TimeNode node = row.node(index);
    if (!node.group) total += (rows_ + 1) * goalLanes(layer, node);
  }
  if (!layer.playCache.resize(total)) return false;
  double* goals = layer.playCache.data();
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    const TimeNode node = row.node(index);
    if (node.group) continue;
    const int lanes = goalLanes(layer, node);
    for (int lane = 0; lane < min<int>(lanes, layer.count); ++lane) {
      double goal[3] = {};
      for (uint32_t part = 0; part < node.paramCount; ++part)
        goal[part] = layer.amount(node.params[part], lane);
      encode(goal, goals + lane, lanes);
    }
    goals += (rows_ + 1) * lanes;
  }
  return true;
}

[[gnu::noinline]] void ValueStack::evaluate(double* state, int rows, size_t first, size_t end) const {
  for (size_t index = first; index < end; ++index) {
    const Layer& layer = *layers_[index];
    if (!layer.shown) continue;
    if (!layer.track) {
      const double* effect = layer.playCache.data();
      for (int at = 0; at < rows * stride_; ++at)
        state[at] = state[at] * effect[size() + (at & (stride_ - 1))] + (at < size() ? effect[at] : 0);
      continue;
    }
    Rows whole;
    const bool weighted = layer.weight != 1;
    if (weighted) __builtin_memcpy(whole.at, state, rows * stride_ * sizeof(double));
    LayerWalk walk(layer, rows_ + 1, rows, stride_);
    walk.state = (weighted ? whole.at : state) + layer.first;
    walk.run(layer.time, layer.skipFinite);
    if (!weighted) continue;
    for (int lane = 0; lane < stride_; ++lane) walk.shares[lane] = layer.weight;
    walk.state = state + layer.first;
    walk.mix(whole.at + layer.first, stride_);
  }
}

[[gnu::noinline]] void ValueStack::evaluateAll(Rows& state) const {
  __builtin_memcpy(state.at, rest_.data(), size() * sizeof(double));
  evaluate(state.at, rows_, 0, layers_.size());
}

[[gnu::noinline]] void ValueStack::measure(double* effect, size_t first, size_t end) const {
  for (int at = 0; at < size() + stride_; ++at) effect[at] = at >= size();
  evaluate(effect, rows_ + 1, first, end);
}

void ValueStack::fold(size_t count) { evaluate(rest_.data(), rows_, 0, count); }

bool ValueStack::merge(size_t first, size_t end, Layer& summary) {
  if (!summary.playCache.resize(size() + stride_)) return false;
  measure(summary.playCache.data(), first, end);
  return true;
}

void ValueStack::uncoverSummary(Layer& summary, int /*channel*/, Lanes lanes) {
  for (int at = 0; at < size() + stride_; ++at) {
    if (has(lanes, at & (stride_ - 1))) summary.playCache[at] = at >= size();
  }
}

void ValueStack::adoptDoneOverlays() {
  Rows state;
  evaluateAll(state);
  adoptState(state, dropDoneOverlays(), true);
}

ValueStack::Adoption ValueStack::adoptState(const Rows& wanted, Lanes lanes, bool insist) {
  Adoption outcome = kAdopted;
  while (lanes && outcome == kAdopted) {
    // Steps that have yet to start go on top of the change, and so still reach their goals.
    const size_t end = begunBaseEnd(__builtin_ctzll(lanes));
    Lanes alike = 0;
    for (int lane = 0; lane < width_; ++lane) alike |= Lanes{begunBaseEnd(lane) == end} << lane;
    outcome = adoptBeneath(end, wanted, lanes & alike, insist);
    lanes &= ~alike;
  }
  return outcome;
}

ValueStack::Adoption ValueStack::adoptBeneath(size_t end, const Rows& wanted, Lanes lanes, bool insist) {
  Rows base;
  Rows overlays;
  measure(base.at, 0, end);
  measure(overlays.at, end, layers_.size());
  for (int at = 0; at < size(); ++at) {
    const int lane = at & (stride_ - 1);
    if (!has(lanes, lane)) continue;
    const double through = overlays.at[size() + lane];
    const double kept = base.at[size() + lane];
    const double beneath =
        abs(through) < kLeastKept ? wanted.at[at] : (wanted.at[at] - overlays.at[at]) / through;
    if (kept == 1) {
      rest_[at] = beneath - base.at[at];
      continue;
    }
    const double before = rest_[at] * kept + base.at[at];
    // A token cannot be shifted, only hidden, along with every later `set` of the plays under way. So that
    // waits until a new play needs something to start from.
    const bool hides = eitherIsToken(before, beneath);
    if (hides && !insist) return kLeftAlone;
    Layer* summary = summaryBeside(end);
    if (!summary) {
      summary = Layer::createSummary(width_);
      if (!summary || !merge(0, 0, *summary)) {
        delete summary;
        return kOutOfMemory;
      }
      if (!layers_.insert(end, summary)) return kOutOfMemory;
    }
    summary->lanes |= lanes;
    summary->summaryChanges = 1;
    summary->playCache[at] = hides ? beneath : summary->playCache[at] + (beneath - before);
    if (hides) {
      summary->playCache[size()] = 0;
      summary->masks->covers[0] = 1;
    }
  }
  return kAdopted;
}

ValueStack::Adoption ValueStack::adopt(const double* values) {
  Rows wanted;
  Lanes lanes = width_ == 1;
  for (int at = 0; width_ > 1 && at < 3 * kBlockLanes; ++at)
    lanes |= Lanes{values[at] != shown()[at]} << at / 3;
  if (!lanes) return kAdopted;
  for (int lane = 0; lane < width_; ++lane) encode(values + 3 * lane, wanted.at + lane, stride_);
  bool newPlay = false;
  for (const Layer* layer : layers_) newPlay |= !layer->shown;
  const Adoption outcome = adoptState(wanted, lanes, newPlay);
  if (outcome == kAdopted) show(wanted.at);
  return outcome;
}

bool ValueStack::show(double* values) {
  Rows state;
  evaluateAll(state);
  if (rows_ != kNumber) rootsToLinear(state.at, stride_);
  if (width_ == 1) {
    for (int part = 0; part < 4; ++part)
      values[part] =
          rows_ == kColor && part < 3 ? max(0.0, state.at[2 * part] + state.at[2 * part + 6]) : *state.at;
  } else {
    for (int lane = 0; lane < kBlockLanes; lane += 4) {
      // Rounding to 2e-13 clears the error of the way back, so that a goal's zeros are zeros.
      const auto row = [&](int part) {
        const double* four = state.at + part * kBlockLanes + lane;
        return max(F4{}, narrow(load<D2>(four) + 1024.0 - 1024.0, load<D2>(four + 2) + 1024.0 - 1024.0));
      };
      F4 colors[4] = {row(0), row(1), row(2)};
      transpose(colors[0], colors[1], colors[2], colors[3]);
      // Each store spills one float, which the next covers; the slot has room for the last.
      float* out = reinterpret_cast<float*>(values) + 3 * lane;
      store(out, colors[0]);
      store(out + 3, colors[1]);
      store(out + 6, colors[2]);
      store(out + 9, colors[3]);
    }
  }
  I4 differences{};
  for (int quad = 0; quad < shownQuads(); ++quad) {
    const I4 bits = load<I4>(values + 2 * quad);
    differences |= bits ^ load<I4>(shown() + 4 * quad);
    store(shown() + 4 * quad, bits);
  }
  return laneBits(differences != 0);
}

bool ValueStack::update(ValueSlot& slot) {
  slot.written = latch(slot.now);
  return slot.written && show(slot.values);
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
