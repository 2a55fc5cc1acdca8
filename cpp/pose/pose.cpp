#include "pose/pose.hpp"

#include <cstring>

namespace tw {
namespace {

constexpr int kPoseFields = 10;
constexpr int kShearFields = 6;
// The channel of each field of a pose, by the number of its bit.
constexpr uint8_t kFieldChannels[kPoseFields] = {0, 1, 2, 3, 3, 3, 3, 4, 5, 6};
constexpr int kShearChannel = 7;

// `from` and `to` are one field of the first quad, in arrays of structs that each hold `fields`.
void copyLanes(const F4* from, F4* to, int fields, Lanes lanes) {
  for (; lanes; lanes >>= 4, from += fields, to += fields)
    *to = select((I4{1, 2, 4, 8} & static_cast<int32_t>(lanes & 15)) != 0, *from, *to);
}

}  // namespace

Channels State::differences(const State& other) const {
  return tw::differences(pose, other.pose) | (differ(shear, other.shear) ? kShear : 0);
}

Channels State::differencesByAxis(const State& other) const {
  Channels channels = differences(other) & (kOrientation | kShear);
  for (int axis = 0; axis < 3; ++axis) {
    if (pose.position[axis] != other.pose.position[axis]) channels |= kPositionX << axis;
    if (pose.scale[axis] != other.pose.scale[axis]) channels |= kScaleX << axis;
  }
  return channels;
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

void Poses::copyTo(const Poses& other, const ChannelLanes& chosen) const {
  if (!wide()) {
    State state = other.get(0);
    copyChannels(get(0), chosen.at(0), state);
    return other.set(0, state);
  }
  const Lanes own = laneRange(0, count);
  for (int field = 0; field < kPoseFields; ++field) {
    copyLanes(fieldsOf<F4>(*quads()) + field, fieldsOf<F4>(*other.quads()) + field, kPoseFields,
              chosen.of[kFieldChannels[field]] & own);
  }
  for (int field = 0; field < kShearFields; ++field) {
    copyLanes(shearQuads()->entries + field, other.shearQuads()->entries + field, kShearFields,
              chosen.of[kShearChannel] & own);
  }
}

}  // namespace tw
