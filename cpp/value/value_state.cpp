#include "value/value_state.hpp"

#include "math/oklab.hpp"

namespace tw {
namespace {

constexpr ValueLayout kLone = ValueLayout::of(ValueKind::kColor);
constexpr int kFirstError = 3;

// Four lanes of red, green or blue. Rounding them to 2e-13 clears the error of the way back from cone roots,
// so that a goal's zeros are zeros.
TW_INLINE F4 roundedFloats(const double* four) {
  constexpr double kRounder = 1024;
  return max(F4{}, narrow(load<D2>(four) + kRounder - kRounder, load<D2>(four + 2) + kRounder - kRounder));
}

}  // namespace

void encodeValue(ValueKind kind, const double* value, double* components, int stride) {
  if (kind == ValueKind::kNumber || kind == ValueKind::kNumberBlock) {
    *components = *value;
    return;
  }
  double rgb[3];
  // This order of arguments turns NaN into 0.
  for (int part = 0; part < 3; ++part) rgb[part] = min(max(0.0, value[part]), 1e30);
  for (int part = 0; part < 3; ++part) components[part * stride] = coneRoot(part, rgb);
  if (kind == ValueKind::kColorBlock) return;
  double back[3 * kLone.lanes] = {};
  for (int part = 0; part < 3; ++part) back[kLone.at(part, 0)] = components[part * stride];
  rootsToLinear(back, kLone.lanes);
  for (int part = 0; part < 3; ++part)
    components[(kFirstError + part) * stride] = rgb[part] - back[kLone.at(part, 0)];
}

void decodeColor(ValueState& state, double* rgb) {
  rootsToLinear(state.numbers, kLone.lanes);
  for (int part = 0; part < 3; ++part)
    rgb[part] = max(0.0, state.numbers[kLone.at(part, 0)] + state.numbers[kLone.at(kFirstError + part, 0)]);
}

void decodeNumberBlock(const ValueState& state, float* numbers) {
  for (int lane = 0; lane < kBlockLanes; lane += 4)
    store(numbers + lane, narrow(load<D2>(state.numbers + lane), load<D2>(state.numbers + lane + 2)));
}

void decodeColorBlock(ValueState& state, float* colors) {
  rootsToLinear(state.numbers, kBlockLanes);
  for (int lane = 0; lane < kBlockLanes; lane += 4, colors += 12) {
    const double* red = state.numbers + lane;
    F4 four[4] = {roundedFloats(red), roundedFloats(red + kBlockLanes), roundedFloats(red + 2 * kBlockLanes)};
    transpose(four[0], four[1], four[2], four[3]);
    // Each store spills one float, which the next one covers.
    store(colors, four[0]);
    store(colors + 3, four[1]);
    store(colors + 6, four[2]);
    store(colors + 9, four[3]);
  }
}

}  // namespace tw
