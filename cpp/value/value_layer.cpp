// A layer's play cache starts with a table of where each node's goal lies in it. A goal is laid out as an
// effect that keeps nothing. The table's last entry is where the goals' shifts lie, or 0 if they have none.
#include "value/value_layer.hpp"

#include <cstring>

#include "value/keyed_goals.hpp"

namespace tw {
namespace {

// A goal that all instances share takes only one pair of lanes.
constexpr int kSharedLanes = 2;

int goalLanes(const Layer& layer, const TimeNode& step) {
  return step.keysAt || step.params->isColumn() ? max<int>(layer.count, kSharedLanes) : kSharedLanes;
}

// Moves `count` lanes of a state, each by its share, toward a goal whose components lie `goalStride` apart.
void mix(double* state, ValueLayout layout, int count, const double* goal, int goalStride, double* shares) {
  if (eitherIsToken(*state, *goal)) shares[0] = shares[0] > 0 ? 1 : 0;
  const int goalStep = goalStride > kSharedLanes ? 2 : 0;
  for (int component = 0; component < layout.components; ++component) {
    double* own = state + layout.at(component, 0);
    const double* pair = goal + component * goalStride;
    for (int lane = 0; lane < count; lane += 2, pair += goalStep)
      store(own + lane, lerp(load<D2>(own + lane), load<D2>(pair), load<D2>(shares + lane)));
  }
}

class ValueWalk final : public Walk {
 public:
  ValueWalk(const Layer& layer, ValueLayout layout, double* state)
      : Walk(*layer.track->row, layer.spread(), layer.count),
        layer_(layer),
        layout_(layout),
        state_(state + layer.first) {}

 private:
  void step(const TimeNode& node, const Times& times) override {
    const bool holdsFirstState = node.inverted || (node.jumps && !node.deferred);
    if (!times.lanes && times.offset < 0 && !holdsFirstState) return;
    Lanes active = layer_.lanes;
    if (layer_.anyMuted && node.absolute) active &= ~layer_.masks->muted.of[0];
    if (layer_.anyCeded) active &= ~layer_.masks->ceded.of[0];
    active >>= layer_.first;
    if (node.deferred) active &= ~waitingLanes(times, count_);
    double* goal = layer_.playCache.data() + static_cast<size_t>(layer_.playCache[node.index]);
    double shares[kBlockLanes];
    if (node.keysAt) {
      kSampleGoal(layer_, node, times, encodeValue, goal);
      for (int lane = 0; lane < goalLanes(layer_, node); ++lane) shares[lane] = has(active, lane) ? 1 : 0;
    } else if (count_ == 1) {
      store(shares, D2{active ? progressAt(node, times.offset) : 0, 0});
    } else {
      F4 progress[kBlockLanes / 4];
      progressAt(node, times, count_, progress);
      for (int lane = 0; lane < count_; lane += 4) {
        const I4 activeBits = I4{1, 2, 4, 8} & static_cast<int32_t>(active >> lane);
        const F4 four = select(activeBits != 0, progress[lane / 4], F4{});
        store(shares + lane, D2{four[0], four[1]});
        store(shares + lane + 2, D2{four[2], four[3]});
      }
    }
    mix(state_, layout_, count_, goal, goalLanes(layer_, node), shares);
  }

  // A goal that has been cancelled does not hide an inverted one, which plays on.
  bool standIn(const Section& section, SectionState state) override {
    return !(layer_.anyMuted && program_.hasRelative) && runLastGoals(section, state);
  }

  const Layer& layer_;
  const ValueLayout layout_;
  // At the layer's first lane.
  double* const state_;
};

void encodeGoal(const Layer& layer, const TimeNode& step, ValueKind kind, double* goal) {
  const int lanes = goalLanes(layer, step);
  for (int lane = 0; lane < min<int>(lanes, layer.count); ++lane) {
    double value[3] = {};
    for (uint32_t part = 0; part < step.paramCount; ++part)
      value[part] = layer.amount(step.params[part], lane);
    encodeValue(kind, value, goal + lane, lanes);
  }
}

void applyFully(const Layer& layer, ValueLayout layout, double* state) {
  ValueWalk(layer, layout, state).run(layer.time, layer.skipFinite);
  if (layer.offsets) addOffsets(layer, layout, state);
}

void applyUnshifted(const Layer& layer, ValueLayout layout, double* state) {
  if (layer.weight == 1) return applyFully(layer, layout, state);
  ValueState inFull;
  std::memcpy(inFull.numbers, state, layout.stateSize() * sizeof(double));
  applyFully(layer, layout, inFull.numbers);
  double shares[kBlockLanes];
  for (double& share : shares) share = layer.weight;
  mix(state + layer.first, layout, layer.count, inFull.numbers + layer.first, layout.lanes, shares);
}

}  // namespace

bool prepareValueLayer(Layer& layer, ValueKind kind) {
  const Row& row = *layer.track->row;
  const auto goalSize = [&](const TimeNode& node) {
    return node.group ? 0
                      : ValueLayout{ValueLayout::of(kind).components, goalLanes(layer, node)}.effectSize();
  };
  // An even size keeps the goals aligned.
  const size_t tableSize = row.nodeCount() + 2 - row.nodeCount() % 2;
  size_t size = tableSize;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) size += goalSize(row.node(index));
  if (!layer.playCache.resize(size)) return false;
  size_t place = tableSize;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    const TimeNode node = row.node(index);
    layer.playCache[index] = static_cast<double>(place);
    if (!node.group && !node.keysAt) encodeGoal(layer, node, kind, &layer.playCache[place]);
    place += goalSize(node);
  }
  return true;
}

void applyValueLayer(const Layer& layer, ValueLayout layout, double* state) {
  if (!shiftsAt(layer)) return applyUnshifted(layer, layout, state);
  // To shift every goal one way is to shift the state the other way meanwhile.
  const double* shifts = &layer.playCache[shiftsAt(layer)];
  for (int at = 0; at < layout.stateSize(); ++at) state[at] -= shifts[at];
  applyUnshifted(layer, layout, state);
  for (int at = 0; at < layout.stateSize(); ++at) state[at] += shifts[at];
}

void shiftGoals(Layer& layer, ValueLayout layout, int at, double shift) {
  if (!shiftsAt(layer)) {
    const size_t place = layer.playCache.size();
    if (!layer.playCache.resize(place + layout.effectSize())) return;
    layer.playCache[layer.track->row->nodeCount()] = static_cast<double>(place);
  }
  layer.playCache[shiftsAt(layer) + at] += shift;
}

}  // namespace tw
