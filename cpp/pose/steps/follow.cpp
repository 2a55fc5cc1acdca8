#include "pose/path.hpp"
#include "pose/pose_kernel.hpp"

namespace tw {
namespace {

// Settings: the table's intervals, whether the path is closed, whether it orients, the table, and one spare.
struct Follow {
  static constexpr int kAmounts = 0;

  explicit Follow(const Param* params)
      : intervals(params[0].value),
        closed(params[1].isSet()),
        orients(params[2].isSet()),
        table(&params[3].value) {}

  // Past its ends, a closed path goes round again, and an open one straight on without turning.
  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> /*amounts*/, L progress) const {
    if (closed) progress -= floor(progress);
    const L place = progress * splat<L>(intervals);
    const L entry = min(max(L{}, floor(place)), splat<L>(intervals - 1));
    L parts[4];
    sample(table, entry, place - entry, parts);
    pose.position = pose.position + Vec3<L>{parts[0], parts[1], parts[2]};
    if (!orients) return;
    sample(table + 3, entry, clamp01(place - entry), parts);
    const Quat<L> turn{parts[0], parts[1], parts[2], parts[3]};
    pose.orientation = normalized(turn) * pose.orientation;
  }

  // Four numbers, `share` of the way from those at `first` in one entry to those in the next.
  void sample(const double* first, double entry, double share, double* parts) const {
    const int size = pathEntrySize(orients);
    const double* from = first + size * static_cast<int>(entry);
    for (int part = 0; part < 4; ++part) parts[part] = lerp(from[part], from[size + part], share);
  }

  void sample(const double* first, F4 entry, F4 share, F4* parts) const {
    const int size = pathEntrySize(orients);
    const I4 offsets = __builtin_convertvector(entry, I4) * size;
    const auto floats = [](const double* four) { return narrow(load<D2>(four), load<D2>(four + 2)); };
    for (int lane = 0; lane < 4; ++lane) {
      const double* from = first + offsets[lane];
      parts[lane] = lerp(floats(from), floats(from + size), splat<F4>(share[lane]));
    }
    transpose(parts[0], parts[1], parts[2], parts[3]);
  }

  double intervals;
  bool closed, orients;
  const double* table;
};

const PoseKernel kKernel(kernelId("follow"), kFormula<Follow>);

}  // namespace
}  // namespace tw
