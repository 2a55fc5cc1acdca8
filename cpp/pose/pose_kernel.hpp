// Makes a pose step's kernel from its formula, written once for any lane type. See steps/ for examples.
#pragma once

#include "pose/pose.hpp"

namespace tw {

constexpr int kMostAmounts = 10;

// Poses in doubles that take one step together, each by its own amounts and progress. They share one shear.
struct ExactRun {
  static constexpr int kMostPoses = 32;

  static constexpr int kPoseStride = 16;

  // The first; each of the others is kPoseStride doubles on.
  Pose<double>* poses;
  Shear<double>* shear;
  int count;
  // Those of the first pose; the next one's are `stride` doubles on.
  const double* amounts;
  int stride;
  // Pairs are read, so after an odd count, this and the amounts have room for one more.
  const double* progress;
};

// Poses in floats that take one step together, four at a time.
struct QuadRun {
  // Some of the step's amounts for the first quad; the next quad's are `stride` on.
  struct Source {
    const F4* amounts;
    int stride;
  };
  // The amounts from `first` up to `end`, which keep their indexes. They may be gathered in `room`, so asking
  // again for the same ones overwrites them.
  Source amounts(int first, int end);

  Pose<F4>* poses;
  Shear<F4>* shears;
  int quads;
  const F4* progress;
  const Param* params;
  // The same in all four lanes, and a bit for each that is a column instead.
  const F4* splats;
  uint32_t varying;
  // For each quad in turn, one of every column.
  const F4* columns;
  int columnCount;
  F4 (*room)[kMostAmounts];
};

// From one amount toward another. In doubles it ends exactly there; in floats that is not worth its cost.
template <class L>
TW_INLINE L between(L from, L to, L progress) {
  if constexpr (std::is_same_v<L, F4>) return from + (to - from) * progress;
  return lerp(from, to, progress);
}

template <class L>
TW_INLINE Vec3<L> between(Vec3<L> from, Vec3<L> to, L progress) {
  return {between(from.x, to.x, progress), between(from.y, to.y, progress), between(from.z, to.z, progress)};
}

// A step's amounts for the lanes at hand. `amounts[&Params::pivot]` is a number, a vector or a quaternion, as
// that field has one, three or four numbers.
template <class L>
struct Amounts {
  template <class Params, int Width>
  TW_INLINE auto operator[](Amount<Width> Params::* field) const {
    const L* own = values + paramIndex(field);
    if constexpr (Width == 1) return own[0];
    if constexpr (Width == 3) return Vec3<L>{own[0], own[1], own[2]};
    if constexpr (Width == 4) return Quat<L>{own[0], own[1], own[2], own[3]};
  }
  template <class Params, int Width>
  TW_INLINE L part(Amount<Width> Params::* field, int index) const {
    return values[paramIndex(field) + index];
  }

  const L* values;
  // What the formula's `prepare` has worked out for them.
  const L* prepared = nullptr;
};

template <class Params, class Field>
constexpr int amountWidth(NamedParam<Params, Field> /*param*/) {
  return 0;
}
template <class Params, int Width>
constexpr int amountWidth(NamedParam<Params, Amount<Width>> /*param*/) {
  return Width;
}

// How many of a formula's params may differ by instance.
template <class Formula>
constexpr int kAmountCount = [] {
  int count = 0;
  Formula::visitParams([&](auto... params) { count = (0 + ... + amountWidth(params)); });
  return count;
}();

// A Formula declares itself as timing/kernel.hpp shows, with the amounts first among its `Params`. It is
// constructed from those, to read the settings, and has
//   template <class L> void apply(Pose<L>&, Shear<L>&, Amounts<L>, L progress) const;
// It has the `closedForm` trait only if, held at any progress, it is an Effect (see effect.hpp). It may also
// have
//   - a static `kAdditive`, if applying it k times at progress p is applying it once at k * p;
//   - a static `prepare`, like that in steps/turn.hpp, which is run over all the lanes first, and alone reads
//     the first `kPrepared` amounts.
class PoseKernel {
 public:
  template <class Formula>
  constexpr explicit PoseKernel(std::type_identity<Formula> /*formula*/)
      : exact(applyExactly<Formula>),
        many(applyMany<Formula>),
        traits(Formula::kTraits),
        amounts(kAmountCount<Formula>),
        additive(requires { requires Formula::kAdditive; }) {
    static_assert(kAmountCount<Formula> <= kMostAmounts);
  }

  static const PoseKernel& of(const TimeNode& node);

  void one(const Poses& pose, const Param* params, const double* ownAmounts, double progress) const {
    const double pair[] = {progress, progress};
    exact({static_cast<Pose<double>*>(pose.pose), static_cast<Shear<double>*>(pose.shear), 1, ownAmounts, 0,
           pair},
          params);
  }
  void (*const exact)(const ExactRun& run, const Param* params);
  void (*const many)(QuadRun& run);
  const KernelTraits traits;
  const uint8_t amounts;
  const bool additive;

 private:
  template <class Formula>
  static void applyExactly(const ExactRun& run, const Param* params) {
    const Formula formula(paramsAs<typename Formula::Params>(params));
    double prepared[ExactRun::kMostPoses][2];
    if constexpr (requires { Formula::kPrepared; }) Formula::prepare(run, prepared);
    auto [pose, shear, count, amounts, stride, progress] = run;
    for (const auto* own = prepared; count--; amounts += stride) {
      formula.apply(*pose, *shear, Amounts<double>{amounts, *own++}, *progress++);
      pose = reinterpret_cast<Pose<double>*>(&pose->position.x + ExactRun::kPoseStride);
    }
  }

  template <class Formula>
  static void applyMany(QuadRun& run) {
    const Formula formula(paramsAs<typename Formula::Params>(run.params));
    F4 prepared[kBlockQuads][2];
    int first = 0;
    if constexpr (requires { Formula::kPrepared; }) {
      Formula::prepare(run, prepared);
      first = Formula::kPrepared;
    }
    auto [amounts, stride] = run.amounts(first, kAmountCount<Formula>);
    Shear<F4>* shear = run.shears;
    const F4* progress = run.progress;
    const auto* own = prepared;
    for (Pose<F4>*pose = run.poses, *end = pose + run.quads; pose != end; amounts += stride)
      formula.apply(*pose++, *shear++, Amounts<F4>{amounts, *own++}, *progress++);
  }
};

}  // namespace tw
