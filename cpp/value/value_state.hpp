// A value's state is a few components, each with a double for every lane, and is computed two lanes at a
// time.
//
// Held at one time, any chain of steps takes a state v to v * kept + offset. Running the chain on zeros gives
// the offsets; an extra component that starts at 1, and whose goal is always 0, gives what is kept. That pair
// is the chain's effect, by which layers are merged and overlays undone.
#pragma once

#include "timing/phase.hpp"

namespace tw {

// From here up a number is a token, standing for a value that only JavaScript knows. Tokens never mix.
constexpr double kLeastToken = 0x1p900;

inline bool eitherIsToken(double a, double b) { return max(abs(a), abs(b)) >= kLeastToken; }

// A colour is three cone roots (see math/oklab.hpp). A lone one has three more components, which hold the
// error of the way back from those, so that it ends on its goal to the last bit of a double.
enum class ValueKind : uint8_t { kNumber, kColor, kColorBlock, kNumberBlock };

// Where the numbers of a state or an effect lie.
struct ValueLayout {
  static constexpr ValueLayout of(ValueKind kind) {
    if (kind == ValueKind::kColorBlock) return {3, kBlockLanes};
    if (kind == ValueKind::kNumberBlock) return {1, kBlockLanes};
    return {kind == ValueKind::kColor ? 6 : 1, 2};
  }

  constexpr bool isBlock() const { return lanes == kBlockLanes; }
  constexpr int at(int component, int lane) const { return component * lanes + lane; }
  constexpr int keptAt(int lane) const { return at(components, lane); }
  constexpr int stateSize() const { return components * lanes; }
  constexpr int effectSize() const { return stateSize() + lanes; }

  int components;
  // Always even: a lone value has a spare one.
  int lanes;
};

// Room for a state or an effect of any kind.
struct ValueState {
  alignas(16) double numbers[ValueLayout::of(ValueKind::kColorBlock).effectSize()];
};

// Writes the components of a number, or of a linear red, green and blue, `stride` apart.
void encodeValue(ValueKind kind, const double* value, double* components, int stride);
// A lone colour's red, green and blue. The state is used up.
void decodeColor(ValueState& state, double* rgb);
// The same for each lane of a block. `colors` needs room for one float more.
void decodeColorBlock(ValueState& state, float* colors);
void decodeNumberBlock(const ValueState& state, float* numbers);

}  // namespace tw
