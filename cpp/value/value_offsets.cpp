// A value's part in a chase; see timing/chase/offsets.hpp. A colour's offsets are in cone roots, of which
// OKLab is a linear map, so it springs just as it would there.
#include <cstring>

#include "value/value_layer.hpp"
#include "value/value_stack.hpp"

namespace tw {

void addOffsets(const Layer& layer, ValueLayout layout, double* state) {
  const Offsets& offsets = *layer.offsets;
  if (layer.time < 0 || layer.time >= offsets.end || !offsets.moves(0)) return;
  LaneNumbers own;
  offsets.write(layer, layer.time, 0, layer.count, own);
  const Lanes spared = layer.masks ? (layer.masks->muted.of[0] | layer.masks->ceded.of[0]) >> layer.first : 0;
  for (int component = 0; component < offsets.numberCount; ++component) {
    double* numbers = state + layout.at(component, layer.first);
    const double* added = own.numbers + component * layer.count;
    if (layer.count == 1 || spared) {
      for (int lane = 0; lane < layer.count; ++lane) numbers[lane] += has(spared, lane) ? 0 : added[lane];
      continue;
    }
    for (int lane = 0; lane < layer.count; lane += 2)
      store(numbers + lane, load<D2>(numbers + lane) + load<D2>(added + lane));
  }
}

void ValueStack::sample(size_t end, Lanes /*precise*/, LaneNumbers& state) const {
  ValueState own;
  std::memcpy(own.numbers, rest_.data(), rest_.size() * sizeof(double));
  evaluate(own.numbers, layout_.components, 0, end);
  for (int component = 0; component < offsetCount(); ++component)
    std::memcpy(state.numbers + component * width_, own.numbers + layout_.at(component, 0),
                width_ * sizeof(double));
}

uint32_t ValueStack::subtractGoals(Layer& layer, std::span<LaneNumbers> states) const {
  ValueState goals{};
  layer.time = kInfinity;
  applyValueLayer(layer, layout_, goals.numbers);
  // A block's colours are read back from floats, whose rounding is no way to go.
  const double noise = width_ > 1 && states.size() == 1 ? 1e-7 : 0;
  for (LaneNumbers& state : states) {
    for (int at = 0; at < offsetCount() * width_; ++at) {
      const double goal = goals.numbers[layout_.at(at / width_, at % width_)];
      const double offset = state.numbers[at] - goal;
      state.numbers[at] = eitherIsToken(state.numbers[at], goal) || abs(offset) < noise ? 0 : offset;
    }
  }
  return (1 << offsetCount()) - 1;
}

}  // namespace tw
