// Unit quaternions, with three.js's conventions.
#pragma once

#include "math/trig.hpp"
#include "math/vector.hpp"

namespace tw {

template <class L>
struct Quat {
  L x, y, z, w;

  // 0 to 2 are x, y and z, and 3 is w.
  TW_INLINE L& operator[](int part) { return (&x)[part]; }
  TW_INLINE const L& operator[](int part) const { return (&x)[part]; }

  TW_INLINE friend Quat operator*(Quat a, Quat b) {
    return {
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
        (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
  }
};

template <class L>
TW_INLINE L dot(Quat<L> a, Quat<L> b) {
  return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

template <class L>
TW_INLINE Quat<L> inverse(Quat<L> q) {
  return {-q.x, -q.y, -q.z, q.w};
}

template <class L>
TW_INLINE Quat<L> normalized(Quat<L> q) {
  const L factor = Scalar<L>(1) / sqrt(dot(q, q));
  return {q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

// What turning by q adds to v.
template <class L>
TW_INLINE Vec3<L> changeByTurn(Quat<L> q, Vec3<L> v) {
  const Vec3<L> axis{q.x, q.y, q.z};
  const Vec3<L> half = cross(axis, v);
  const Vec3<L> swing = half + half;
  return swing * q.w + cross(axis, swing);
}

template <class L>
TW_INLINE Vec3<L> rotated(Quat<L> q, Vec3<L> v) {
  return v + changeByTurn(q, v);
}

// The short way round; exactly `from` at 0, and `to` or its negative at 1. `share` may overshoot.
template <class L>
Quat<L> slerp(const Quat<L>& from, const Quat<L>& to, L share) {
  const L one = splat<L>(1);
  const L signedCosine = dot(from, to);
  const L side = select(signedCosine < L{}, -one, one);
  // The length of the part of `to` that is square to `from` stays precise for small angles.
  const Quat<L> across{to.x - from.x * signedCosine, to.y - from.y * signedCosine,
                       to.z - from.z * signedCosine, to.w - from.w * signedCosine};
  const L sine = sqrt(dot(across, across));
  const L halfTurns = arcTangent(sine, abs(signedCosine)) * share * Scalar<L>(1 / kPi);
  const auto arrived = share == one;
  const L toShare = select(arrived | (sine == L{}), share, sinPi(halfTurns) / sine) * side;
  const L fromShare = select(arrived, L{}, cosPi(halfTurns) - toShare * signedCosine);
  return {from.x * fromShare + to.x * toShare, from.y * fromShare + to.y * toShare,
          from.z * fromShare + to.z * toShare, from.w * fromShare + to.w * toShare};
}

// The rotation that takes the x, y and z axes to these three.
Quat<double> rotationTo(const Vec3<double> axes[3]);
// For a quaternion from outside, which may be zero.
Quat<double> normalizedOrIdentity(const Quat<double>& q);

}  // namespace tw
