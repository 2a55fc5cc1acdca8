#include "warp/normals.hpp"

namespace tw {
namespace {

TW_INLINE F4 rolled(F4 xyz) { return __builtin_shufflevector(xyz, xyz, 1, 2, 0, 3); }

}  // namespace

void Normals::sum() {
  F4* sums = sums_.data();
  eachFace([sums](const Face& face) {
    // The cross product, in the order z, x, y.
    const F4 normal = face.toB * rolled(face.toC) - rolled(face.toB) * face.toC;
    sums[face.vertices[0]] += normal;
    sums[face.vertices[1]] += normal;
    sums[face.vertices[2]] += normal;
  });
}

void Normals::take(int first, int quads, int facing, float* out) {
  F4 fallback[3] = {};
  fallback[facing] = splat<F4>(1);
  for (F4 *sums = &sums_[4 * first], *end = sums + 4 * quads; sums != end; sums += 4, out += 12) {
    F4 z = sums[0], x = sums[1], y = sums[2], spare = sums[3];
    sums[0] = sums[1] = sums[2] = sums[3] = F4{};
    transpose(z, x, y, spare);
    const F4 scale = 1 / sqrt(x * x + y * y + z * z);
    // The scale is 0 where an area is too large for a float.
    const I4 hasArea = (scale < splat<F4>(kInfinity)) & (scale > F4{});
    storeTriples(out, select(hasArea, x * scale, fallback[0]), select(hasArea, y * scale, fallback[1]),
                 select(hasArea, z * scale, fallback[2]));
  }
}

}  // namespace tw
