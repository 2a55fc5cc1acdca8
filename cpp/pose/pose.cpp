#include "pose/pose.hpp"

#include <cstring>

namespace tw {
namespace {

constexpr int kPoseFields = 10;
constexpr int kShearFields = 6;

}  // namespace

Channels State::differences(const State& other) const {
  return tw::differences(pose, other.pose) | (differ(shear, other.shear) ? kShear : 0);
}

void gatherLane(const void* quads, int fields, int lane, double* numbers) {
  const float* first = static_cast<const float*>(quads) + (lane & ~3) * fields + (lane & 3);
  for (int field = 0; field < fields; ++field) numbers[field] = first[field * 4];
}

void scatterLane(void* quads, int fields, int lane, const double* numbers) {
  float* first = static_cast<float*>(quads) + (lane & ~3) * fields + (lane & 3);
  for (int field = 0; field < fields; ++field) first[field * 4] = numbers[field];
}

State Poses::get(int lane) const {
  if (!wide()) return {*static_cast<Pose<double>*>(pose), *static_cast<Shear<double>*>(shear)};
  State state;
  gatherLane(pose, kPoseFields, lane, state.numbers());
  gatherLane(shear, kShearFields, lane, state.shear.entries);
  return state;
}

void Poses::set(int lane, const State& state) const {
  if (wide()) {
    scatterLane(pose, kPoseFields, lane, state.numbers());
    scatterLane(shear, kShearFields, lane, state.shear.entries);
  } else {
    *static_cast<Pose<double>*>(pose) = state.pose;
    *static_cast<Shear<double>*>(shear) = state.shear;
  }
}

void Poses::fill(const State& state) const {
  for (int lane = 0; lane < min(count, 4); ++lane) set(lane, state);
  for (int quad = 1; quad < count / 4; ++quad) {
    quads()[quad] = quads()[0];
    shearQuads()[quad] = shearQuads()[0];
  }
}

void Poses::copyTo(const Poses& other) const {
  const size_t fieldBytes = wide() ? count * sizeof(float) : sizeof(double);
  std::memcpy(other.pose, pose, kPoseFields * fieldBytes);
  std::memcpy(other.shear, shear, kShearFields * fieldBytes);
}

}  // namespace tw
