#include "value/keyed_goals.hpp"

#include "keyframes/keys.hpp"

namespace tw {
namespace {

void sampleGoal(const Layer& layer, const TimeNode& node, const Times& times, decltype(encodeValue)* encode,
                double* goal) {
  const Keys keys(layer, node, node.params);
  const ValueKind colorKind = layer.count > 1 ? ValueKind::kColorBlock : ValueKind::kColor;
  const ValueKind kind = keys.width == 1 ? ValueKind::kNumber : colorKind;
  // A lone value has a spare lane.
  const int stride = max<int>(layer.count, 2);
  const int components = ValueLayout::of(kind).components;
  const auto encodeInPlace = [&](double* numbers) {
    double value[3] = {};
    for (int part = 0; part < keys.width; ++part) value[part] = numbers[part];
    encode(kind, value, numbers, 1);
  };
  // Colours are mixed as encoded, and so in OKLab, unless they have tangents, which are in linear light.
  const bool mixesEncoded = keys.interpolation != Interpolation::kCubic;
  const int size = mixesEncoded ? components : keys.width;
  const auto convert = [&](double* numbers) {
    if (mixesEncoded) encodeInPlace(numbers);
  };

  KeyPlaces places;
  keys.locate(node, times, layer.count, places);
  Interval<double> interval;
  double numbers[kMostKeyNumbers];
  for (int lane = 0; lane < layer.count; ++lane) {
    const int* key = places.keys + lane;
    const bool moved = lane == 0 || keys.table.hasColumns || key[0] != key[-1];
    if (moved) keys.read(key, lane, size, convert, interval);
    if (moved || times.lanes) {
      keys.mix(interval, size, places.shares[lane], numbers);
      if (!mixesEncoded) encodeInPlace(numbers);
    }
    for (int component = 0; component < components; ++component)
      goal[component * stride + lane] = numbers[component];
  }
}

}  // namespace

SampleGoal* const volatile kSampleGoal = sampleGoal;

}  // namespace tw
