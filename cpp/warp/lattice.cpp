#include "warp/lattice.hpp"

namespace tw {

void layLattice(const Extent& extent, const F4* firstRow, int first, int quads, F4* planes) {
  const int count = 4 * quads;
  auto* x = reinterpret_cast<float*>(planes);
  eachStretch(extent, first, quads, [&](int at, int end, int row, int column) {
    const F4 y = splat<F4>(extent.bottom + row / extent.rows * extent.height);
    __builtin_memcpy(x + at, reinterpret_cast<const float*>(firstRow) + column, (end - at) * sizeof(float));
    // The last store may run past the row, into what the next row or z then overwrites.
    for (; at < end; at += 4) store(x + count + at, y);
  });
  __builtin_memset(x + 2 * count, 0, count * sizeof(float));
}

}  // namespace tw
