// A pose's part in a chase; see timing/chase/offsets.hpp. Its offsets are a position, a rotation vector in
// the parent's space, and a scale.
#include "pose/pose_stack.hpp"

namespace tw {
namespace {

enum Vector { kMove, kTurn, kGrowth };
// Where the orientation and the scale lie among a pose's own numbers.
constexpr int kOrientationAt = 3, kScaleAt = 7, kPoseNumbers = 10;

// The channel of each offset, by the number of its bit.
constexpr uint8_t kOffsetChannels[kMostOffsets] = {0, 1, 2, 3, 3, 3, 4, 5, 6};

template <class L>
TW_INLINE L numberAt(const double* numbers) {
  if constexpr (std::is_same_v<L, F4>) return narrow(load<D2>(numbers), load<D2>(numbers + 2));
  if constexpr (std::is_same_v<L, double>) return *numbers;
}

template <class L>
TW_INLINE void addTo(Pose<L>& pose, const Offsets& offsets, const double* numbers, int stride) {
  const auto vector = [&](Vector index) __attribute__((always_inline)) {
    const double* x = numbers + 3 * index * stride;
    return Vec3<L>{numberAt<L>(x), numberAt<L>(x + stride), numberAt<L>(x + 2 * stride)};
  };
  if (offsets.moves(kMove)) pose.position += vector(kMove);
  if (offsets.moves(kGrowth)) pose.scale += vector(kGrowth);
  if (!offsets.moves(kTurn)) return;
  const Vec3<L> turn = vector(kTurn);
  const L angle = length(turn);
  const L halfTurns = angle * Scalar<L>(0.5 / kPi);
  const Vec3<L> axis = turn * select(angle == L{}, L{}, sinPi(halfTurns) / angle);
  pose.orientation = Quat<L>{axis.x, axis.y, axis.z, cosPi(halfTurns)} * pose.orientation;
}

// A turn whose sine is below these is only rounding.
constexpr double kDoubleNoise = 1e-15, kFloatNoise = 5e-7;

Vec3<double> axisOf(const Quat<double>& turn) { return {turn.x, turn.y, turn.z}; }

Vec3<double> rotationVector(const Quat<double>& turn) {
  const double sine = length(axisOf(turn));
  return axisOf(turn) * (sine > kDoubleNoise ? 2 * arcTangent(sine, turn.w) / sine : 0);
}

// Turns the orientations of one lane into rotation vectors from the goal, which take three of their places.
void subtractOrientation(Quat<double> goal, std::span<LaneNumbers> states, int lane, int width) {
  for (LaneNumbers& state : states) {
    double* own = state.numbers + kOrientationAt * width + lane;
    const Quat<double> orientation{own[0], own[width], own[2 * width], own[3 * width]};
    // The first state settles which way is the short one, and whether a block is on its goal but for
    // rounding, so that no turn between the states looks like a jump or is lost.
    if (&state == states.data()) {
      if (dot(orientation, goal) < 0) goal = {-goal.x, -goal.y, -goal.z, -goal.w};
      if (width > 1 && length(axisOf(orientation * inverse(goal))) <= kFloatNoise) goal = orientation;
    }
    const Vec3<double> turn = rotationVector(orientation * inverse(goal));
    for (int axis = 0; axis < 3; ++axis) own[axis * width] = turn[axis];
  }
}

}  // namespace

void addOffsets(const Layer& layer, const Poses& poses, int lane, double time) {
  const Offsets& offsets = *layer.offsets;
  if (time < 0 || time >= offsets.end) return;
  LaneNumbers own;
  offsets.write(layer, time, lane, poses.count, own);
  for (int number = 0; layer.anyMuted && number < kMostOffsets; ++number) {
    const Lanes muted = layer.masks->muted.of[kOffsetChannels[number]] >> (layer.first + lane);
    for (int at = 0; at < poses.count; ++at) {
      if (has(muted, at)) own.numbers[number * poses.count + at] = 0;
    }
  }
  if (!poses.wide()) return addTo(*static_cast<Pose<double>*>(poses.pose), offsets, own.numbers, 1);
  for (int quad = 0; quad < poses.count / 4; ++quad)
    addTo(poses.quads()[quad], offsets, own.numbers + 4 * quad, poses.count);
}

void PoseStack::sample(size_t end, Lanes precise, LaneNumbers& state) const {
  if (width_ == 1) {
    State own = rest_.get(0);
    evaluate(viewOf(own), 0, 0, end);
    return copyPose(&own.pose, state.numbers);
  }
  PoseBlock block{};
  loadRest(block);
  if (!precise) evaluate(block.view(), 0, 0, end);
  for (int lane = 0; lane < width_; ++lane) {
    State own = block.view().get(lane);
    if (has(precise, lane)) evaluate(viewOf(own), lane, 0, end);
    for (int field = 0; field < kPoseNumbers; ++field)
      state.numbers[field * width_ + lane] = own.numbers()[field];
  }
}

uint32_t PoseStack::subtractGoals(Layer& layer, std::span<LaneNumbers> states) const {
  PoseBlock block;
  const Poses goals = block.view(width_);
  goals.fill(State{});
  applyLayer(layer, goals, 0, kInfinity, layer.weight, nullptr);
  uint32_t driven = 0;
  for (int number = 0; number < kMostOffsets; ++number)
    driven |= has(layer.changes(), kOffsetChannels[number]) << number;
  for (int lane = layer.first; lane < layer.first + layer.count; ++lane) {
    const Pose<double> goal = goals.get(lane).pose;
    if (has(driven, 3 * kTurn)) subtractOrientation(goal.orientation, states, lane, width_);
    for (LaneNumbers& state : states) {
      double* own = state.numbers + lane;
      for (int axis = 0; axis < 3; ++axis) {
        own[axis * width_] -= goal.position[axis];
        own[(3 * kGrowth + axis) * width_] = own[(kScaleAt + axis) * width_] - goal.scale[axis];
      }
    }
  }
  return driven;
}

}  // namespace tw
