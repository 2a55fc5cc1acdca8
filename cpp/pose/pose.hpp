// A pose, whose matrix is T(position) R(orientation) H(shear) diag(scale).
#pragma once

#include "math/quaternion.hpp"
#include "timing/phase.hpp"

namespace tw {

// Each axis of the position and of the scale is a channel: x, and then y and z in the next two bits.
enum PoseChannel : Channels {
  kPositionX = 1,
  kPosition = 7 * kPositionX,
  kOrientation = 8,
  kScaleX = 16,
  kScale = 7 * kScaleX,
  kShear = 128
};

constexpr int kBlockQuads = kBlockLanes / 4;

template <class L>
struct Pose {
  Vec3<L> position;
  Quat<L> orientation;
  Vec3<L> scale;
};

// Kept apart from the rest, so that batches without shear never load it. In order: xy, xz, yx, yz, zx, zy.
template <class L>
struct Shear {
  L entries[6];
};

// A struct that holds nothing but numbers of type L, as an array of them.
template <class L, class Struct>
TW_INLINE auto* fieldsOf(Struct& numbers) {
  static_assert(sizeof(Struct) % sizeof(L) == 0);
  return reinterpret_cast<std::conditional_t<std::is_const_v<Struct>, const L, L>*>(&numbers);
}

// An assignment would be a memory.copy, which engines leave to a call.
TW_INLINE void copyPose(const void* from, void* to) {
#pragma GCC unroll 5
  for (int pair = 0; pair < 5; ++pair)
    store(static_cast<double*>(to) + 2 * pair, load<D2>(static_cast<const double*>(from) + 2 * pair));
}

// Tests the sum of its numbers, so it also refuses those so large that the sum overflows.
TW_INLINE bool isFinite(const Pose<double>& pose) {
  const auto pair = [&](int index) { return load<D2>(fieldsOf<double>(pose) + 2 * index); };
  const D2 sums = (pair(0) + pair(1)) + (pair(2) + pair(3)) + pair(4);
  return (sums[0] + sums[1]) * 0 == 0;
}

// The channels in which the two differ. A position or a scale counts as a whole.
TW_INLINE Channels differences(const Pose<double>& a, const Pose<double>& b) {
  const auto differ = [&](int index) {
    return __builtin_bit_cast(I4,
                              load<D2>(fieldsOf<double>(a) + index) != load<D2>(fieldsOf<double>(b) + index));
  };
  // Two pairs of numbers, overlapping if need be, cover each channel.
  return (laneBits(differ(0) | differ(1)) ? kPosition : 0) |
         (laneBits(differ(3) | differ(5)) ? kOrientation : 0) |
         (laneBits(differ(7) | differ(8)) ? kScale : 0);
}

inline bool differ(const Shear<double>& a, const Shear<double>& b) {
  for (int entry = 0; entry < 6; ++entry) {
    if (a.entries[entry] != b.entries[entry]) return true;
  }
  return false;
}

TW_INLINE void copyChannels(const Pose<double>& from, Channels channels, Pose<double>& to) {
  for (int axis = 0; axis < 3; ++axis) {
    if (channels & kPositionX << axis) to.position[axis] = from.position[axis];
    if (channels & kScaleX << axis) to.scale[axis] = from.scale[axis];
  }
  if (channels & kOrientation) to.orientation = from.orientation;
}

// One instance, in doubles.
struct State {
  Pose<double> pose{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
  Shear<double> shear{};

  double* numbers() { return fieldsOf<double>(*this); }
  const double* numbers() const { return fieldsOf<double>(*this); }
  Channels differences(const State& other) const;
  // The same, with each axis judged by itself.
  Channels differencesByAxis(const State& other) const;
};

inline void copyChannels(const State& from, Channels channels, State& to) {
  copyChannels(from.pose, channels, to.pose);
  if (channels & kShear) to.shear = from.shear;
}

// Copies one lane out of, or into, an array of structs that each hold `fields` F4s.
void gatherLane(const void* quads, int fields, int lane, double* numbers);
void scatterLane(void* quads, int fields, int lane, const double* numbers);

// A view of one instance in doubles, or of `count` instances four to a struct.
struct Poses {
  void* pose;
  void* shear;
  int count;

  bool wide() const { return count > 1; }
  Pose<F4>* quads() const { return static_cast<Pose<F4>*>(pose); }
  Shear<F4>* shearQuads() const { return static_cast<Shear<F4>*>(shear); }
  State get(int lane) const;
  void set(int lane, const State& state) const;
  void fill(const State& state) const;
  void copyTo(const Poses& other) const;
  // Copies only these lanes of each channel.
  void copyTo(const Poses& other, const ChannelLanes& chosen) const;
};

inline Poses viewOf(State& state) { return {&state.pose, &state.shear, 1}; }

// Room for a block of instances, or for one.
struct PoseBlock {
  Pose<F4> poses[kBlockQuads];
  Shear<F4> shears[kBlockQuads];

  Poses view(int count = kBlockLanes) { return {poses, shears, count}; }
};

}  // namespace tw
