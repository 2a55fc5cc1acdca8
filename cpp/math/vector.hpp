#pragma once

#include "math/lanes.hpp"

namespace tw {

template <class L>
struct Vec3 {
  L x, y, z;

  // By address, since choosing among the three would put branches in the kernels' loops.
  TW_INLINE L& operator[](int axis) { return (&x)[axis]; }
  TW_INLINE const L& operator[](int axis) const { return (&x)[axis]; }

  TW_INLINE friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  TW_INLINE friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  TW_INLINE friend Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  TW_INLINE friend Vec3 operator*(Vec3 a, L factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
  TW_INLINE friend Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  TW_INLINE Vec3& operator+=(Vec3 other) { return *this = *this + other; }
  TW_INLINE Vec3& operator-=(Vec3 other) { return *this = *this - other; }
};

template <class L>
TW_INLINE L dot(Vec3<L> a, Vec3<L> b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class L>
TW_INLINE L length(Vec3<L> v) {
  return sqrt(dot(v, v));
}

template <class L>
TW_INLINE Vec3<L> cross(Vec3<L> a, Vec3<L> b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// As `select`, for all three parts.
template <class Mask, class L>
TW_INLINE Vec3<L> choose(Mask mask, Vec3<L> ifSet, Vec3<L> ifClear) {
  return {select(mask, ifSet.x, ifClear.x), select(mask, ifSet.y, ifClear.y),
          select(mask, ifSet.z, ifClear.z)};
}

template <class L>
TW_INLINE Vec3<L> lerp(Vec3<L> from, Vec3<L> to, L share) {
  return {lerp(from.x, to.x, share), lerp(from.y, to.y, share), lerp(from.z, to.z, share)};
}

}  // namespace tw
