// What rotate and orbit share. Their params start with the amounts `from` and `angle`, both in turns.
#pragma once

#include "pose/pose_kernel.hpp"

namespace tw {

// The sine and cosine of half the angle.
template <class L>
struct HalfAngle {
  L sine, cosine;
};

struct Turn {
  enum { kFrom, kAngle };

  // Sines have a loop of their own: with its constants in registers, and short enough for several rounds to
  // overlap, it is much quicker than inside each kernel.
  static constexpr int kPrepared = 2;
  static void prepare(QuadRun& run, F4 (*halfAngles)[2]);
  static void prepare(const ExactRun& run, double (*halfAngles)[2]);

  template <class L>
  TW_INLINE static HalfAngle<L> halfAngleOf(Amounts<L> amounts) {
    return {amounts.prepared[0], amounts.prepared[1]};
  }
};

template <class L>
TW_INLINE Quat<L> turnAbout(Vec3<L> axis, HalfAngle<L> half) {
  return {axis.x * half.sine, axis.y * half.sine, axis.z * half.sine, half.cosine};
}

// A turn about +x, +y or +z mixes components in pairs, at less than half the cost of a general one.
struct MainAxis {
  // `axis` is which of those it is for all instances, from 0 to 2, or -1.
  TW_INLINE explicit MainAxis(double axis) {
    along = static_cast<int>(axis);
    from = along == 2 ? 0 : along + 1;
    toward = 3 - along - from;
  }

  explicit operator bool() const { return along >= 0; }

  // Turns the pair (a, b) from a toward b.
  template <class L>
  TW_INLINE static void mix(L& a, L& b, L sine, L cosine) {
    const L oldA = a;
    const L oldB = b;
    a = oldA * cosine - oldB * sine;
    b = oldB * cosine + oldA * sine;
  }

  // q becomes R q; with `from` and `toward` swapped, q R.
  template <class L>
  TW_INLINE void turn(Quat<L>& q, HalfAngle<L> half) const {
    mix(q.w, q[along], half.sine, half.cosine);
    mix(q[from], q[toward], half.sine, half.cosine);
  }

  int along, from, toward;
};

}  // namespace tw
