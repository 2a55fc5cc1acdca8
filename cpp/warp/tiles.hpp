// What the tile warps share. Tile number j * columns + i is that quad of the vertices.
#pragma once

#include "math/scramble.hpp"
#include "warp/warp_kernel.hpp"

namespace tw {

struct Tile {
  int column, row;
};

inline Tile tileAt(int number, const Extent& extent) {
  const auto columns = static_cast<int>(extent.columns);
  return {number % columns, number / columns};
}

// The place of a tile in the permutation of all tiles that `seed` names. It needs no table.
int placeOf(int tile, const Extent& extent, uint32_t seed);

// Scales one of the batch's tiles about its own centre.
void shrinkTile(const VertexBatch& batch, int quad, float scale);

}  // namespace tw
