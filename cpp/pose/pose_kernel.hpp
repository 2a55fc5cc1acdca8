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
  // Those from `first` up to `end`, by their index among all. Only the latest result may be used for these.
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

// A step's params for the lanes at hand.
template <class L>
struct Amounts {
  TW_INLINE L operator[](int index) const { return values[index]; }
  TW_INLINE Vec3<L> vector(int first) const {
    return {(*this)[first], (*this)[first + 1], (*this)[first + 2]};
  }
  // From the param at `start` toward the one at `goal`. In doubles it ends exactly there.
  TW_INLINE L between(int start, int goal, L progress) const {
    const L first = (*this)[start];
    if constexpr (std::is_same_v<L, F4>) return first + ((*this)[goal] - first) * progress;
    return lerp(first, (*this)[goal], progress);
  }
  TW_INLINE Vec3<L> vectorBetween(int start, int goal, L progress) const {
    return {between(start, goal, progress), between(start + 1, goal + 1, progress),
            between(start + 2, goal + 2, progress)};
  }

  const L* values;
  // What the formula's `prepare` has worked out for them.
  const L* prepared = nullptr;
};

// A step's first params are its amounts, which may differ by instance, and the rest are settings. A Formula
// is constructed from the params, to read the settings, and has
//   static constexpr int kAmounts;
//   template <class L> void apply(Pose<L>&, Shear<L>&, Amounts<L>, L progress) const;
// It may also have a static `prepare`, like that in steps/turn.hpp, which is run over all the lanes first,
// and alone reads the first `kPrepared` amounts.
class PoseKernel : public Kernel {
 public:
  // Additive: applying it k times at progress p is applying it once at k * p.
  enum Repeats { kCompounds, kAdditive };

  template <class Formula>
  PoseKernel(uint32_t id, std::type_identity<Formula> /*formula*/, Repeats repeats = kCompounds)
      : Kernel(id),
        exact(applyExactly<Formula>),
        many(applyMany<Formula>),
        amounts(Formula::kAmounts),
        additive(repeats == kAdditive) {
    static_assert(Formula::kAmounts <= kMostAmounts);
  }

  template <class Formula>
  constexpr explicit PoseKernel(std::type_identity<Formula> /*formula*/)
      : exact(applyExactly<Formula>),
        many(applyMany<Formula>),
        amounts(Formula::kAmounts),
        additive(Formula::kAdditive) {
    static_assert(Formula::kAmounts <= kMostAmounts);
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
  const uint8_t amounts;
  const bool additive;

 private:
  template <class Formula>
  static void applyExactly(const ExactRun& run, const Param* params) {
    const Formula formula(params);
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
    const Formula formula(run.params);
    F4 prepared[kBlockQuads][2];
    int first = 0;
    if constexpr (requires { Formula::kPrepared; }) {
      Formula::prepare(run, prepared);
      first = Formula::kPrepared;
    }
    auto [amounts, stride] = run.amounts(first, Formula::kAmounts);
    Shear<F4>* shear = run.shears;
    const F4* progress = run.progress;
    const auto* own = prepared;
    for (Pose<F4>*pose = run.poses, *end = pose + run.quads; pose != end; amounts += stride)
      formula.apply(*pose++, *shear++, Amounts<F4>{amounts, *own++}, *progress++);
  }
};

template <class Formula>
constexpr std::type_identity<Formula> kFormula;

}  // namespace tw
