#include "pose/matrix_output.hpp"

#include "pose/matrix.hpp"

namespace tw {
namespace {

TW_INLINE void storeColumn(F4* out, Vec3<F4> column, F4 last) {
  transpose(column.x, column.y, column.z, last);
  out[0] = column.x;
  out[4] = column.y;
  out[8] = column.z;
  out[12] = last;
}

Lanes finiteLanes(Lanes lanes, const F4* matrices) {
  for (int column = 0; column < 4 * kBlockLanes; ++column) {
    // Only a finite number times 0 is 0.
    if (laneBits(matrices[column] * 0 != F4{})) lanes &= ~(Lanes{1} << column / 4);
  }
  return lanes;
}

}  // namespace

Lanes storeMatrices(const PoseBlock& block, bool sheared, BasisReuse reuse, Lanes lanes, F4* matrices,
                    Lookahead ahead) {
  const int first = __builtin_ctzll(lanes) / 4;
  const Pose<F4>* pose = block.poses + first;
  const Pose<F4>* const end = block.poses + (kBlockLanes + 3 - __builtin_clzll(lanes)) / 4;
  F4* out = matrices + 16 * first;
  // Whatever is not finite in a pose reaches the diagonal or the position.
  F4 total{};
  const auto storePosition = [&] {
    ahead.step();
    const Vec3<F4> position = pose->position;
    storeColumn(out + 3, position, splat<F4>(1));
    total += (position.x + position.y) + position.z;
  };
  for (const Pose<F4>* stop = reuse == BasisReuse::kNone ? end : pose + 1; pose != stop; ++pose, out += 16) {
    Vec3<F4> columns[3];
    rotationColumns(pose->orientation, columns);
    if (sheared) [[unlikely]]
      shearColumns(block.shears[pose - block.poses], columns);
    const Vec3<F4> x = columns[0] * pose->scale.x;
    storeColumn(out, x, F4{});
    const Vec3<F4> y = columns[1] * pose->scale.y;
    storeColumn(out + 1, y, F4{});
    const Vec3<F4> z = columns[2] * pose->scale.z;
    storeColumn(out + 2, z, F4{});
    total += (x.x + y.y) + z.z;
    storePosition();
  }
  const F4* const model = out - 16;
  for (; pose != end; ++pose, out += 16) {
    storePosition();
    if (reuse == BasisReuse::kInPlace) continue;
#pragma GCC unroll 15
    for (int column = 0; column < 15; ++column) {
      if (column % 4 != 3) out[column] = model[column];
    }
  }
  ahead.finish();
  return laneBits(total - total == F4{}) == 15 ? lanes : finiteLanes(lanes, matrices);
}

void growBounds(const PoseBlock& block, bool sheared, Lanes lanes, float radius, Bounds& bounds) {
  Vec3<F4> least{bounds.least[0], bounds.least[1], bounds.least[2]};
  Vec3<F4> most{bounds.most[0], bounds.most[1], bounds.most[2]};
  for (int quad = 0; lanes; ++quad, lanes >>= 4) {
    const auto& [position, orientation, scale] = block.poses[quad];
    F4 reach = max(max(abs(scale.x), abs(scale.y)), abs(scale.z)) * radius;
    if (sheared) {
      F4 squares{};
      for (const F4& entry : block.shears[quad].entries) squares += entry * entry;
      reach += reach * sqrt(squares);
    }
    // Lanes that were not written get a NaN, which min and max pass over.
    const auto bits = static_cast<int32_t>(lanes & 15);
    if (bits != 15) reach = select((I4{1, 2, 4, 8} & bits) != 0, reach, splat<F4>(__builtin_nan("")));
    least = {min(least.x, position.x - reach), min(least.y, position.y - reach),
             min(least.z, position.z - reach)};
    most = {max(most.x, position.x + reach), max(most.y, position.y + reach),
            max(most.z, position.z + reach)};
  }
  bounds = {{least.x, least.y, least.z}, {most.x, most.y, most.z}};
}

}  // namespace tw
