// The orientation that faces a point, with the conventions of three.js's Object3D.lookAt.
#pragma once

#include "math/quaternion.hpp"

namespace tw {

// The size of the rounding in a number near 1, with a margin.
template <class L>
constexpr Scalar<L> kAimNoise = std::is_same_v<L, F4> ? 2e-6 : 1e-12;

template <class L>
TW_INLINE Vec3<L> splat(const Vec3<double>& v) {
  return {splat<L>(v.x), splat<L>(v.y), splat<L>(v.z)};
}

template <class L>
TW_INLINE Quat<L> splat(const Quat<double>& q) {
  return {splat<L>(q.x), splat<L>(q.y), splat<L>(q.z), splat<L>(q.w)};
}

template <class Mask, class L>
TW_INLINE Quat<L> choose(Mask mask, Quat<L> ifSet, Quat<L> ifClear) {
  return {select(mask, ifSet.x, ifClear.x), select(mask, ifSet.y, ifClear.y),
          select(mask, ifSet.z, ifClear.z), select(mask, ifSet.w, ifClear.w)};
}

// As rotationTo, in lanes. For axes that are not square, as under an unevenly scaled parent, the answer
// depends on which formula is chosen, so this chooses as three.js does.
template <class L>
TW_INLINE Quat<L> rotationOfAxes(Vec3<L> x, Vec3<L> y, Vec3<L> z) {
  const L one = splat<L>(1);
  const Quat<L> byX{one + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y};
  const Quat<L> byY{x.y + y.x, one - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
  const Quat<L> byZ{x.z + z.x, y.z + z.y, one - x.x - y.y + z.z, x.y - y.x};
  const Quat<L> byW{y.z - z.y, z.x - x.z, x.y - y.x, one + x.x + y.y + z.z};
  return normalized(choose(byW.w > one, byW, choose(x.x > max(y.y, z.z), byX, choose(y.y > z.z, byY, byZ))));
}

// The orientation whose z axis is `ahead`, and whose y axis is nearest to `up`; both are units. Straight up
// or down, any roll would do, and it keeps that of `last`.
template <class L>
TW_INLINE Quat<L> facing(Vec3<L> ahead, Vec3<L> up, Quat<L> last) {
  const L one = splat<L>(1);
  const Vec3<L> level = cross(up, ahead);
  const Vec3<L> lastSide = rotated(last, Vec3<L>{one, L{}, L{}});
  const Vec3<L> kept = choose(abs(dot(lastSide, ahead)) < Scalar<L>(0.999), lastSide,
                              cross(rotated(last, Vec3<L>{L{}, one, L{}}), ahead));
  Vec3<L> side = choose(dot(level, level) > kAimNoise<L> * kAimNoise<L>, level, kept);
  side -= ahead * dot(side, ahead);
  side = side * (one / length(side));
  return rotationOfAxes(side, cross(ahead, side), ahead);
}

// The axes in which a child of some parent holds its orientation, at the world's scale.
class ParentAxes {
 public:
  explicit ParentAxes(const double* matrix) : origin_{matrix[12], matrix[13], matrix[14]} {
    for (int axis = 0; axis < 3; ++axis)
      columns[axis] = {matrix[4 * axis], matrix[4 * axis + 1], matrix[4 * axis + 2]};
    const double volume = dot(columns[0], cross(columns[1], columns[2]));
    // No quaternion can mirror, so that is taken out first.
    mirror_ = volume < 0 ? -1 : 1;
    const auto unit = [&](int axis) { return columns[axis] * (1 / length(columns[axis])); };
    if (volume != 0) undo_ = inverse(rotationOfAxes(unit(0) * mirror_, unit(1), unit(2)));
    for (Vec3<double>& column : columns) column = direction(column);
  }

  // These two take them from the world.
  Vec3<double> direction(const Vec3<double>& world) const {
    const Vec3<double> turned = rotated(undo_, world);
    return {turned.x * mirror_, turned.y, turned.z};
  }
  Vec3<double> point(const Vec3<double>& world) const { return direction(world - origin_); }

  // What a unit of the child's position comes to, along each axis.
  Vec3<double> columns[3];

 private:
  Vec3<double> origin_;
  Quat<double> undo_{0, 0, 0, 1};
  double mirror_;
};

}  // namespace tw
