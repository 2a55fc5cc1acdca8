// Makes a pose step's kernel from its formula, written once for any lane type. See steps/ for examples.
#pragma once

#include "pose/pose.hpp"

namespace tw {

constexpr int kMostAmounts = 10;

// Poses in doubles that take one step together, each by its own params and progress.
struct ExactRun {
  static constexpr int kMostPoses = 32;

  struct Item {
    Pose<double>* pose;
    Shear<double>* shear;
    const Param* params;
    // The first params, with this instance's numbers in the place of columns.
    const double* amounts;
  };

  // Pairs are read, so after an odd count, both have one more.
  const Item* items;
  const double* progress;
  int count;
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

  static const PoseKernel& of(const ProgramNode& node);

  void one(const Poses& pose, const Param* params, const double* ownAmounts, double progress) const {
    const ExactRun::Item item{static_cast<Pose<double>*>(pose.pose), static_cast<Shear<double>*>(pose.shear),
                              params, ownAmounts};
    const ExactRun::Item items[] = {item, item};
    const double pair[] = {progress, progress};
    exact({items, pair, 1});
  }
  void (*const exact)(const ExactRun& run);
  void (*const many)(QuadRun& run);
  const KernelTraits traits;
  const uint8_t amounts;
  const bool additive;

 private:
  template <class Formula>
  static void applyExactly(const ExactRun& run) {
    double prepared[ExactRun::kMostPoses][2];
    if constexpr (requires { Formula::kPrepared; }) Formula::prepare(run, prepared);
    const auto [items, progress, count] = run;
    for (int at = 0; at < count; ++at) {
      const auto [pose, shear, params, amounts] = items[at];
      const Formula formula(paramsAs<typename Formula::Params>(params));
      formula.apply(*pose, *shear, Amounts<double>{amounts, prepared[at]}, progress[at]);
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
