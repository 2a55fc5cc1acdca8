#include "curve/range_map.hpp"

namespace tw {

void RangeMap::apply(const Node& curve, double* values, int count, bool inLanes) const {
  F4 block[kCurveBlock / 4];
  auto* lanes = reinterpret_cast<float*>(block);
  for (; count > 0; count -= kCurveBlock, values += kCurveBlock) {
    const int size = min(count, kCurveBlock);
    for (int i = 0; i < size; ++i) {
      values[i] = asTime((values[i] - inStart) / (inEnd - inStart));
      lanes[i] = static_cast<float>(values[i]);
    }
    if (inLanes) applyLanes(curve, block, size / 4);
    for (int i = 0; i < size; ++i) {
      const bool eased = inLanes && i < size - size % 4;
      values[i] = lerp<double>(outStart, outEnd, eased ? lanes[i] : nodeValue(curve, values[i]));
    }
  }
}

}  // namespace tw
