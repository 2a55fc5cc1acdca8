// Tabulates a centripetal Catmull-Rom curve by distance along it, for the `follow` step.
#pragma once

#include "math/quaternion.hpp"

namespace tw {

struct PathRequest {
  double pointCount;  // at least 2; neighbours differ
  double closed, orients;
  // The turns face along the path, and keep as near to `up` as they can.
  double facesForward;
  // Where the path doubles straight back, it turns about this axis if it can.
  Vec3<double> up;
};

// One place on a path. Entries lie close together only where it bends.
template <class L>
struct PathEntry {
  L progress;        // the share of the path's length that lies before it
  Vec3<L> offset;    // from the start
  Vec3<L> velocity;  // the heading times the path's length
  Quat<L> turn;      // since the start, or from facing +z; left out of a table that does not orient
};

// The doubles that an entry takes in a table.
constexpr int pathEntrySize(bool orients) {
  return (sizeof(PathEntry<double>) - (orients ? 0 : sizeof(Quat<double>))) / sizeof(double);
}

// The cubic from `from` to `to` that has these slopes at its ends. It is exact at shares of 0 and 1.
template <class L>
TW_INLINE Vec3<L> hermite(Vec3<L> from, Vec3<L> fromSlope, Vec3<L> to, Vec3<L> toSlope, L share) {
  const Vec3<L> chord = to - from;
  const L rest = Scalar<L>(1) - share;
  return lerp(from, to, share) + ((fromSlope - chord) * rest - (toSlope - chord) * share) * (share * rest);
}

// How far `progress` is from one entry to the next, from 0 to 1.
template <class L>
TW_INLINE L shareBetween(const PathEntry<L>& from, const PathEntry<L>& to, L progress) {
  return select(progress < to.progress, clamp01((progress - from.progress) / (to.progress - from.progress)),
                splat<L>(1));
}

template <class L>
TW_INLINE Vec3<L> offsetBetween(const PathEntry<L>& from, const PathEntry<L>& to, L share) {
  const L width = to.progress - from.progress;
  return hermite(from.offset, from.velocity * width, to.offset, to.velocity * width, share);
}

template <class L>
TW_INLINE Quat<L> turnBetween(const PathEntry<L>& from, const PathEntry<L>& to, L share) {
  const Quat<L>&a = from.turn, &b = to.turn;
  return normalized(
      Quat<L>{lerp(a.x, b.x, share), lerp(a.y, b.y, share), lerp(a.z, b.z, share), lerp(a.w, b.w, share)});
}

// The entries that `tabulatePath` needs room for.
int pathSampleCount(int pointCount, bool closed);

// Samples the curve finely into `room`, and keeps only the entries that cannot be interpolated. They are
// packed at the start of `room`, `pathEntrySize` doubles each. Returns their number.
int tabulatePath(const PathRequest& request, const Vec3<double>* points, PathEntry<double>* room);

}  // namespace tw
