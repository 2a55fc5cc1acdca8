// What the tile warps share. Tile number j * columns + i is that quad of the vertices.
#pragma once

#include "warp/warp_kernel.hpp"

namespace tw {

struct Tile {
  int column, row;
};

inline Tile tileAt(int number, const Extent& extent) {
  const auto columns = static_cast<int>(extent.columns);
  return {number % columns, number / columns};
}

// Scrambles bits, of one word or of four. It is all in integers, and so the same on every platform.
template <class Words>
TW_INLINE Words scramble(Words bits) {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
  return bits ^ (bits >> 16);
}

// The place of a tile in the permutation of all tiles that `seed` names. It needs no table.
int placeOf(int tile, const Extent& extent, uint32_t seed);

// Scales one of the batch's tiles about its own centre.
void shrinkTile(const VertexBatch& batch, int quad, float scale);

}  // namespace tw
