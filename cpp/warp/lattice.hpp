// A large grid is bound by memory traffic, so the rest vertices of a connected one are made rather than read.
#pragma once

#include "warp/warp_kernel.hpp"

namespace tw {

// Whether it is a connected grid whose rows are long enough to gain, and fit in one batch.
inline bool isLattice(const Extent& extent, int vertexCount) {
  return extent.columns >= 64 && extent.columns < 4 * kBatchQuads &&
         (extent.columns + 1) * (extent.rows + 1) == vertexCount;
}

// Calls `visit(at, end, row, column)` for each stretch of a row among a batch's vertices.
template <class Visit>
TW_INLINE void eachStretch(const Extent& extent, int first, int quads, Visit visit) {
  const int rowLength = static_cast<int>(extent.columns) + 1;
  for (int at = 0; at < 4 * quads;) {
    const int column = (4 * first + at) % rowLength;
    const int end = min(at + rowLength - column, 4 * quads);
    visit(at, end, (4 * first + at) / rowLength, column);
    at = end;
  }
}

// Writes the x, y and z of the batch that starts at quad `first`, to the same bits as web/warps/grid.ts.
void layLattice(const Extent& extent, const F4* firstRow, int first, int quads, F4* planes);

}  // namespace tw
