#include "pose/pose_kernel.hpp"

namespace tw {

QuadRun::Source QuadRun::amounts(int first, int end) {
  const uint32_t wanted = (1 << end) - (1 << first);
  if (!(varying & wanted)) return {splats, 0};
  // A step's columns are numbered in a row.
  if ((varying & wanted) == wanted) return {columns + params[first].column() - first, columnCount};
  for (int index = first; index < end; ++index) {
    const bool varies = params[index].isColumn();
    const F4* from = varies ? columns + params[index].column() : splats + index;
    const int stride = varies ? columnCount : 0;
    for (int quad = 0; quad < quads; ++quad, from += stride) room[quad][index] = *from;
  }
  return {*room, kMostAmounts};
}

}  // namespace tw
