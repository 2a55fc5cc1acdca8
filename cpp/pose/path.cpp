#include "pose/path.hpp"

namespace tw {
namespace {

using Vector = Vec3<double>;
using Turn = Quat<double>;

// The curve is measured in about this many chords for each entry of the table.
constexpr int kChordsPerEntry = 4;

// Out of line, as tabulating is cold.
[[gnu::noinline]] Vector plus(const Vector& a, const Vector& b, double factor) { return a + b * factor; }
[[gnu::noinline]] double distance(const Vector& a, const Vector& b) {
  const Vector gap = plus(a, b, -1);
  return sqrt(dot(gap, gap));
}
[[gnu::noinline]] void moveToward(Vector& point, const Vector& goal, double share) {
  point = plus(point, plus(goal, point, -1), share);
}

class Spline {
 public:
  Spline(const Vector* points, int count, bool closed)
      : segments(closed ? count : count - 1), points_(points), count_(count), closed_(closed) {}

  // The offset from the first point. Segment i spans [i, i + 1]; the outer ones carry on a little beyond.
  [[gnu::noinline]] Vector at(double place) {
    const int segment = min(max(static_cast<int>(place), 0), segments - 1);
    if (segment != loaded_) enter(segment);
    // The Barry-Goldman pyramid: each level interpolates between neighbours in the level beneath.
    const double knot = knots_[1] + (knots_[2] - knots_[1]) * (place - segment);
    Vector level[4];
    __builtin_memcpy(level, near_, sizeof level);
    for (int size = 3; size > 0; --size) {
      for (int index = 0; index < size; ++index) {
        const double from = knots_[size == 1 ? 1 : index];
        const double to = knots_[size == 1 ? 2 : index + 4 - size];
        moveToward(level[index], level[index + 1], (knot - from) / (to - from));
      }
    }
    return level[0];
  }

  // Steps on to `place`, and returns the length of that chord.
  [[gnu::noinline]] double stride(double place) {
    const Vector from = reached_;
    reached_ = at(place);
    return distance(from, reached_);
  }

  const int segments;

 private:
  void enter(int segment) {
    loaded_ = segment;
    for (int near = 0; near < 4; ++near) {
      const int wanted = segment + near - 1;
      const int index = closed_ ? (wanted + count_) % count_ : min(max(wanted, 0), segments);
      Vector point = points_[index];
      // An open curve leaves each end as if from the mirror image of the point beside it.
      if (!closed_) moveToward(point, points_[2 * index - wanted], -1);
      near_[near] = plus(point, *points_, -1);
      if (near) knots_[near] = knots_[near - 1] + sqrt(distance(near_[near], near_[near - 1]));
    }
  }

  const Vector* points_;
  const int count_;
  const bool closed_;
  int loaded_ = -1;
  Vector reached_{};
  Vector near_[4];
  double knots_[4] = {};
};

// The least turn from one unit vector to another.
Turn turnBetween(const Vector& from, const Vector& to, Vector up) {
  // The product of the two as quaternions holds their cross and dot products.
  Turn turn = Turn{to.x, to.y, to.z, 0} * Turn{-from.x, -from.y, -from.z, 0};
  turn.w += 1;
  if (turn.w < 1e-6) {
    if (abs(dot(up, from)) > 0.999) up = {1, 0, 0};
    store(&turn, plus(up, from, -dot(up, from)));
  }
  return normalizedOrIdentity(turn);
}

// A twist-free frame can come round a loop rolled about its heading. Taking that out evenly hides the seam.
void closeFrames(double* table, int intervals) {
  constexpr int kSize = pathEntrySize(true);
  const Turn roll = inverse(load<Turn>(table + kSize * intervals + 3));
  for (int entry = 1; entry <= intervals; ++entry) {
    double* turn = table + kSize * entry + 3;
    // Not at a share of 1, where slerp may change sign.
    const Turn share = slerp({0, 0, 0, 1}, roll, min(1.0 * entry / intervals, 1 - 1e-16));
    store(turn, load<Turn>(turn) * share);
  }
}

}  // namespace

void tabulatePath(const PathRequest& request, const Vector* points, double* table) {
  const auto count = static_cast<int>(request.pointCount);
  const auto intervals = static_cast<int>(request.intervals);
  const bool closed = request.closed != 0;
  const bool orients = request.orients != 0;
  Spline spline(points, count, closed);
  const int chordsPerSegment = kChordsPerEntry * intervals / spline.segments + 1;
  const int chords = chordsPerSegment * spline.segments;

  double length = 0;
  for (int chord = 1; chord <= chords; ++chord) length += spline.stride(1.0 * chord / chordsPerSegment);

  spline.stride(0);
  int chord = 0;
  double walked = 0;
  double chordLength = 0;
  Vector heading{};
  Turn frame{0, 0, 0, 1};
  double* out = table;
  for (int entry = 0; entry <= intervals; ++entry, out += pathEntrySize(orients)) {
    const double wanted = length * entry / intervals;
    while (chord < chords && walked < wanted)
      walked += chordLength = spline.stride(1.0 * ++chord / chordsPerSegment);
    const double place = (chord - (chordLength > 0 ? (walked - wanted) / chordLength : 0)) / chordsPerSegment;
    const bool last = entry == intervals;
    store(out,
          entry && !last ? spline.at(place) : plus(points[last && !closed ? count - 1 : 0], *points, -1));
    if (!orients) continue;
    const double tangentPlace = last && closed ? 0 : place;
    const Vector tangent = plus(spline.at(tangentPlace + 5e-5), spline.at(tangentPlace), -1);
    const double size = sqrt(dot(tangent, tangent));
    // Across the very tip of a cusp there is no heading.
    if (size > 1e-12 * length / spline.segments) {
      const Vector next = tangent * (1 / size);
      frame = turnBetween(heading, next, request.up) * frame;
      heading = next;
    }
    store(out + 3, frame);
  }
  if (orients && closed) closeFrames(table, intervals);
}

}  // namespace tw
