// An effect is any chain of pose steps, each held at one progress, in closed form: the new position is linear
// in the old one and quadratic in the old orientation (local translations); the orientation is turned on both
// sides, or replaced; the scale is linear; shear adds. It is measured by running the chain on a few probe
// poses, so no step needs code of its own to be merged, accumulated or undone.
#pragma once

#include "pose/pose.hpp"

namespace tw {

template <class L>
struct Effect {
  Vec3<L> linear[3];
  Vec3<L> offset;
  // The factors of the orientation's products xx, yy, zz, xy, xz, yz, xw, yw, zw.
  Vec3<L> quadratic[9];
  Quat<L> before, after;
  L replacesOrientation;  // 1 or 0
  Vec3<L> scaleFactor, scaleOffset;
  Shear<L> shear;
};

constexpr int kEffectNumbers = sizeof(Effect<double>) / sizeof(double);
constexpr int kMostProbes = 14;

// Probe 0 is `sample`, at which the effect is made exact even if the chain is not of this form (a blend of
// orientations by weight, say). A chain that does not read the orientation needs only the first few.
constexpr int probeCount(Channels reads) { return reads & kOrientation ? kMostProbes : 7; }
State probe(int index);
Effect<double> effectFromProbes(const State& sample, const State* results, int count);

// `chain` changes the State that it is given.
template <class Chain>
Effect<double> measureEffect(const State& sample, Channels reads, Chain chain) {
  State results[kMostProbes];
  for (int index = 0; index < probeCount(reads); ++index)
    chain(results[index] = index ? probe(index) : sample);
  return effectFromProbes(sample, results, probeCount(reads));
}

Effect<double> noEffect();
void applyEffect(const Effect<double>& effect, State& state);
void applyEffect(const Effect<double>& effect, const Poses& poses, Channels reads);
// The effect applied a whole number of times, by squaring.
Effect<double> repeatedEffect(Effect<double> effect, double times, Channels reads);
// The state that the effect takes to `result`. What it has erased is taken from `fallback`.
State undoEffect(const Effect<double>& effect, const State& result, const State& fallback);
// Follows the effect with the relative step that takes `from` to `to`.
void appendChange(Effect<double>& effect, const State& from, const State& to);
// Leaves `channels` alone from now on.
void clearEffect(Effect<double>& effect, Channels channels);

// A view of one effect in doubles, or of a block's, four to a struct.
struct Effects {
  double* numbers;
  bool wide;

  static constexpr int doublesFor(int count) {
    return count > 1 ? kEffectNumbers * count / 2 : kEffectNumbers;
  }
  Effect<double> get(int lane) const;
  void set(int lane, const Effect<double>& effect) const;
  // To all of a wide view, or to the single pose of `lane`.
  void applyTo(const Poses& poses, int lane, Channels reads) const;
};

}  // namespace tw
