#include "pose/path.hpp"

#include <cstring>

namespace tw {
namespace {

using Vector = Vec3<double>;
using Turn = Quat<double>;
using Entry = PathEntry<double>;

// How far the table may stray from the samples: in shares of the path's length, and in radians.
constexpr double kOffsetTolerance = 5e-7;
constexpr double kTurnTolerance = 1e-3;

int segmentCount(int pointCount, bool closed) { return closed ? pointCount : pointCount - 1; }

// A path through very many points gets fewer for each, to bound its cost.
int samplesPerSegment(int segments) { return min(128, 4 + 8192 / segments); }

// The curve between two neighbouring points, as offsets from the path's first point.
class Segment {
 public:
  Segment(const Vector* points, int count, bool closed, int index) {
    const auto point = [&](int wanted) {
      const auto offset = [&](int at) { return points[at] - points[0]; };
      if (closed) return offset((wanted + count) % count);
      // An open curve leaves each end as if from the mirror image of the point beside it.
      if (wanted < 0) return -offset(1);
      return wanted < count ? offset(wanted) : offset(count - 1) * 2.0 - offset(count - 2);
    };
    from_ = point(index);
    to_ = point(index + 1);
    const Vector chord = to_ - from_;
    // Centripetal: a chord takes a time that is the square root of its length.
    const double time = sqrt(length(chord));
    const auto slopeBeside = [&](const Vector& neighbour) {
      const double other = sqrt(length(neighbour));
      return (neighbour * (1 / other) + chord * (1 / time) - (neighbour + chord) * (1 / (other + time))) *
             time;
    };
    fromSlope_ = slopeBeside(from_ - point(index - 1));
    toSlope_ = slopeBeside(point(index + 2) - to_);
  }

  Vector at(double share) const { return hermite(from_, fromSlope_, to_, toSlope_, share); }

  Vector slopeAt(double share) const {
    const double rest = 1 - share;
    return (to_ - from_) * (6 * share * rest) + fromSlope_ * (rest * (1 - 3 * share)) +
           toSlope_ * (share * (3 * share - 2));
  }

  // The tip of a cusp has no heading, so it takes that of the curve just beside it.
  Vector headingAt(double share) const {
    Vector slope = slopeAt(share);
    if (length(slope) < 1e-9 * length(to_ - from_)) slope = slopeAt(share + (share < 1 ? 1e-4 : -1e-4));
    return slope * (1 / length(slope));
  }

  // By two-point Gaussian quadrature.
  double lengthBetween(double first, double last) const {
    const double middle = (first + last) / 2;
    const double half = (last - first) / 2;
    const double reach = half / sqrt(3.0);
    return (length(slopeAt(middle - reach)) + length(slopeAt(middle + reach))) * half;
  }

 private:
  Vector from_, to_, fromSlope_, toSlope_;
};

// Fills in all but the turns.
void sampleCurve(const Vector* points, int pointCount, bool closed, Entry* samples) {
  const int segments = segmentCount(pointCount, closed);
  const int each = samplesPerSegment(segments);
  double walked = 0;
  Entry* sample = samples;
  for (int index = 0; index < segments; ++index) {
    const Segment segment(points, pointCount, closed, index);
    for (int step = 0; step < each; ++step) {
      const double share = static_cast<double>(step) / each;
      *sample++ = {walked, segment.at(share), segment.headingAt(share), {0, 0, 0, 1}};
      walked += segment.lengthBetween(share, (step + 1.0) / each);
    }
    if (index == segments - 1)
      *sample++ = {walked, segment.at(1), closed ? samples[0].velocity : segment.headingAt(1), {0, 0, 0, 1}};
  }
  for (Entry* entry = samples; entry != sample; ++entry) {
    entry->progress /= walked;
    entry->velocity = entry->velocity * walked;
  }
}

// The least turn from one unit vector to another.
Turn leastTurn(const Vector& from, const Vector& to, Vector up) {
  Vector axis = cross(from, to);
  const double w = 1 + dot(from, to);
  if (w < 1e-6) {
    if (abs(dot(up, from)) > 0.999) up = {1, 0, 0};
    axis = up - from * dot(up, from);
  }
  return normalizedOrIdentity({axis.x, axis.y, axis.z, w});
}

// Carries a frame along the samples without twisting it.
void addTurns(Entry* samples, int count, bool closed, const Vector& up) {
  const double toUnit = 1 / length(samples[0].velocity);
  for (int index = 1; index < count; ++index) {
    const Entry& before = samples[index - 1];
    samples[index].turn =
        leastTurn(before.velocity * toUnit, samples[index].velocity * toUnit, up) * before.turn;
  }
  if (!closed) return;
  // It can come round a loop rolled about its heading. Taking that out evenly hides the seam.
  const Turn roll = inverse(samples[count - 1].turn);
  for (int index = 1; index < count; ++index) {
    // Not at a share of 1, where slerp may change sign.
    const double share = min(samples[index].progress, 1 - 1e-16);
    samples[index].turn = samples[index].turn * slerp({0, 0, 0, 1}, roll, share);
  }
}

// Faces along the samples without banking. Over the top of a loop it goes on upside down, rather than flip.
void faceForward(Entry* samples, int count, const Vector& up) {
  const double toUnit = 1 / length(samples[0].velocity);
  const auto levelSide = [&](int index) { return cross(up, samples[index].velocity * toUnit); };
  const auto isClear = [](const Vector& side) { return length(side) > 1e-6; };
  // A path that starts straight up takes the side that it will first have.
  int first = 0;
  while (first < count && !isClear(levelSide(first))) ++first;
  Vector axes[3] = {first < count ? levelSide(first) : cross(up, {0, 0, 1})};
  if (!isClear(axes[0])) axes[0] = {1, 0, 0};
  for (int index = 0; index < count; ++index) {
    axes[2] = samples[index].velocity * toUnit;
    Vector side = isClear(levelSide(index)) ? levelSide(index) : axes[0];
    if (dot(cross(axes[2], side), axes[1]) < 0) side = -side;
    axes[0] = side * (1 / length(side));
    axes[1] = cross(axes[2], axes[0]);
    Turn& turn = samples[index].turn = rotationTo(axes);
    // Entries are mixed number by number.
    if (index && dot(turn, samples[index - 1].turn) < 0) turn = {-turn.x, -turn.y, -turn.z, -turn.w};
  }
}

// Samples crowd together in a hairpin. Its turn is spread over a small share of the path, or it would be a
// snap.
void softenHairpins(Entry* samples, int count) {
  const double leastWidth = 0.5 / (count + 1024);
  Entry* const last = samples + count - 1;
  for (Entry* from = samples; from != last;) {
    Entry* to = from + 1;
    while (to != last && (to->progress < from->progress + leastWidth || to->progress > 1 - leastWidth)) ++to;
    for (Entry* inner = from + 1; inner != to; ++inner)
      inner->turn = turnBetween(*from, *to, shareBetween(*from, *to, inner->progress));
    from = to;
  }
}

// Halves the samples until each part can be interpolated from its ends, and packs those ends in place.
class Thinner {
 public:
  Thinner(Entry* samples, bool orients)
      : samples_(samples), orients_(orients), tolerance_(kOffsetTolerance * length(samples->velocity)) {}

  // Keeps what is needed from `first` up to, but without, `last`.
  void thin(int first, int last) {
    if (fits(first, last)) return keep(first);
    const int middle = (first + last) / 2;
    thin(first, middle);
    thin(middle, last);
  }

  // This only overwrites samples up to `index`, which have been dealt with.
  void keep(int index) {
    const size_t bytes = pathEntrySize(orients_) * sizeof(double);
    std::memmove(reinterpret_cast<char*>(samples_) + kept++ * bytes, samples_ + index, bytes);
  }

  int kept = 0;

 private:
  bool fits(int first, int last) const {
    const Entry &from = samples_[first], &to = samples_[last];
    for (const Entry* sample = &from + 1; sample != &to; ++sample) {
      const double share = shareBetween(from, to, sample->progress);
      if (length(offsetBetween(from, to, share) - sample->offset) > tolerance_) return false;
      // The dot product is the cosine of half the angle between the two.
      if (orients_ &&
          !(dot(turnBetween(from, to, share), sample->turn) > 1 - kTurnTolerance * kTurnTolerance / 8))
        return false;
    }
    return true;
  }

  Entry* const samples_;
  const bool orients_;
  const double tolerance_;
};

}  // namespace

int pathSampleCount(int pointCount, bool closed) {
  const int segments = segmentCount(pointCount, closed);
  return segments * samplesPerSegment(segments) + 1;
}

int tabulatePath(const PathRequest& request, const Vector* points, Entry* room) {
  const auto pointCount = static_cast<int>(request.pointCount);
  const bool closed = request.closed != 0;
  const bool orients = request.orients != 0;
  const int count = pathSampleCount(pointCount, closed);
  sampleCurve(points, pointCount, closed, room);
  if (orients) {
    if (request.facesForward != 0) {
      faceForward(room, count, request.up);
    } else {
      addTurns(room, count, closed, request.up);
    }
    softenHairpins(room, count);
  }
  Thinner thinner(room, orients);
  thinner.thin(0, count - 1);
  thinner.keep(count - 1);
  return thinner.kept;
}

}  // namespace tw
