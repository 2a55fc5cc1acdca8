#include "pose/object_slot.hpp"

namespace tw {
namespace {

// `angles`, give or take whole turns.
TW_INLINE Vec3<D2> nearTo(Vec3<D2> had, Vec3<D2> angles) {
  const Vec3<D2> turns = (had - angles) * splat<D2>(0.5 / kPi);
  return angles + Vec3<D2>{nearest(turns.x), nearest(turns.y), nearest(turns.z)} * splat<D2>(2 * kPi);
}

// The other solution adds half a turn to the first and last angles, and mirrors the middle one about a
// quarter turn. `signs` is -1 for that one, and 1 for the others.
TW_INLINE Vec3<D2> nearestAngles(Vec3<D2> angles, Vec3<D2> had, Vec3<D2> signs) {
  const D2 half = splat<D2>(kPi);
  const Vec3<D2> same = nearTo(had, angles);
  const Vec3<D2> other = nearTo(had, Vec3<D2>{half, half, half} + angles * signs);
  const D2 distance = dot(same - had, same - had);
  return choose(distance < splat<D2>(kInfinity),
                choose(dot(other - had, other - had) < distance, other, same), angles);
}

TW_INLINE Vec3<D2> signsFor(int middle) {
  const auto sign = [middle](int axis) { return splat<D2>(axis == middle ? -1 : 1); };
  return {sign(0), sign(1), sign(2)};
}

TW_INLINE Vec3<D2> pairOf(const double* a, const double* b) {
  return {D2{a[0], b[0]}, D2{a[1], b[1]}, D2{a[2], b[2]}};
}

}  // namespace

void chooseNearestAngles(Vec3<double>& angles, const Vec3<double>& had, int middle) {
  const auto [x, y, z] =
      nearestAngles(pairOf(&angles.x, &angles.x), pairOf(&had.x, &had.x), signsFor(middle));
  angles = {x[0], y[0], z[0]};
}

// Near gimbal lock three.js has conventions of its own, so it is left to do the work.
void addAngles(ObjectSlot* slots, int count) {
  ObjectSlot* turned[ObjectSlot::kBatch + 1];
  int found = 0;
  for (int index = 0; index < count; ++index) {
    turned[found] = slots + index;
    found += (static_cast<int>(slots[index].flags) & kOrientation) != 0;
  }
  // After an odd count, the last slot fills up its pair.
  if (found % 2) turned[found] = turned[found - 1];
  // For each pair of slots and each axis. Each half of the arc tangents has a loop of its own, so that
  // several overlap.
  D2 sines[ObjectSlot::kBatch / 2][3];
  D2 cosines[ObjectSlot::kBatch / 2][3];
  const int pairs = (found + 1) / 2;
  for (int pair = 0; pair < pairs; ++pair) {
    const Quat<double>& a = turned[2 * pair]->state.pose.orientation;
    const Quat<double>& b = turned[2 * pair + 1]->state.pose.orientation;
    const Quat<D2> q{D2{a.x, b.x}, D2{a.y, b.y}, D2{a.z, b.z}, D2{a.w, b.w}};
    const D2 sine = sines[pair][0] = q.w * q.x - q.y * q.z;
    sines[pair][1] = q.x * q.z + q.w * q.y;
    sines[pair][2] = q.w * q.z - q.x * q.y;
    const D2 cosine = cosines[pair][0] = 0.5 - (q.x * q.x + q.y * q.y);
    cosines[pair][1] = sqrt(sine * sine + cosine * cosine);
    cosines[pair][2] = 0.5 - (q.y * q.y + q.z * q.z);
  }
  D2* angles = *sines;
  D2 octants[3 * ObjectSlot::kBatch / 2];
  for (int at = 0; at < 3 * pairs; ++at) {
    D2 y = angles[at], x = (&cosines[0][0])[at];
    reduceAngle(y, x);
    angles[at] = y;
    octants[at] = x;
  }
  for (int at = 0; at < 3 * pairs; ++at) angles[at] = octants[at] + arcTangentNearZero(angles[at]);
  for (int pair = 0; pair < pairs; ++pair, angles += 3) {
    double* a = turned[2 * pair]->angles;
    double* b = turned[2 * pair + 1]->angles;
    auto [x, y, z] = nearestAngles({angles[0], angles[1], angles[2]}, pairOf(a, b), signsFor(1));
    x = select(cosines[pair][1] < splat<D2>(1e-3), splat<D2>(kInfinity), x);
    store(b, Vec3<double>{x[1], y[1], z[1]});
    store(a, Vec3<double>{x[0], y[0], z[0]});
  }
}

}  // namespace tw
