#include "warp/tiles.hpp"

namespace tw {

// A Feistel network permutes the numbers of an even count of bits; applying it again until the result is a
// tile's number permutes just those.
int placeOf(int tile, const Extent& extent, uint32_t seed) {
  const auto count = static_cast<uint32_t>(extent.columns * extent.rows);
  const int bits = 32 - __builtin_clz((count - 1) | 1);
  const int halfBits = (bits + 1) / 2;
  const uint32_t half = (1U << halfBits) - 1;
  const uint32_t key = scramble(seed + 1);
  uint32_t place = tile;
  do {
    for (uint32_t round = 0; round < 4; ++round) {
      const uint32_t low = place & half;
      const uint32_t high = place >> halfBits;
      const uint32_t mixed = (high + scramble(key + low * 4 + round)) & half;
      place = low << halfBits | mixed;
    }
  } while (place >= count);
  return static_cast<int>(place);
}

void shrinkTile(const VertexBatch& batch, int quad, float scale) {
  F4* const axes[] = {batch.x, batch.y, batch.z};
  for (F4* axis : axes) {
    const F4 corners = axis[quad];
    const float center = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
    axis[quad] = center + (corners - center) * scale;
  }
}

}  // namespace tw
