#pragma once

#include "pose/path.hpp"
#include "pose/pose_kernel.hpp"

namespace tw {

class Follow {
 public:
  struct Params {
    // For an absolute turn: see AimRequest.
    Amount<4> front;
    // The path's first point.
    double origin[3];
    double entryCount;
    // With `orients`, the table has turns.
    Switch closed, orients;
    // It changes the position; and the orientation.
    Switch moves, turns;
    // It replaces those, instead of adding to them.
    Switch absolute;
    // See PathEntry.
    Table table;
  };
  TW_KERNEL(follow, front, origin, entryCount, closed, orients, moves, turns, absolute, table);
  static constexpr KernelTraits kTraits{.closedForm = true};

  explicit Follow(const Params& params)
      : origin_(params.origin),
        entryCount_(static_cast<int>(params.entryCount)),
        closed_(params.closed),
        moves_(params.moves),
        turns_(params.turns),
        absolute_(params.absolute),
        entrySize_(pathEntrySize(static_cast<bool>(params.orients))),
        table_(params.table.data()) {}

  // Past its ends, a closed path goes round again, and an open one straight on without turning.
  template <class L>
  TW_INLINE void apply(Pose<L>& pose, Shear<L>& /*shear*/, Amounts<L> amounts, L progress) const {
    if (closed_) progress -= floor(progress);
    PathEntry<L> from{};
    PathEntry<L> to{};
    loadEntriesAround(progress, from, to);
    const L share = shareBetween(from, to, progress);
    const Vec3<L> beyond =
        from.velocity * min(progress, L{}) + to.velocity * max(progress - Scalar<L>(1), L{});
    if (moves_ && absolute_)
      pose.position = {splat<L>(origin_[0]), splat<L>(origin_[1]), splat<L>(origin_[2])};
    if (moves_) pose.position += offsetBetween(from, to, share) + beyond;
    if (turns_ && absolute_) pose.orientation = amounts[&Params::front];
    if (turns_) pose.orientation = turnBetween(from, to, share) * pose.orientation;
  }

 private:
  // The last entry that is not past `progress`, short of the table's last; or else its first.
  TW_INLINE const double* entryBefore(double progress) const {
    const double* entry = table_;
    for (int left = entryCount_ - 1; left > 1; left -= left / 2) {
      const double* later = entry + left / 2 * entrySize_;
      entry = *later <= progress ? later : entry;
    }
    return entry;
  }

  TW_INLINE void loadEntriesAround(double progress, PathEntry<double>& from, PathEntry<double>& to) const {
    const double* entry = entryBefore(progress);
    for (int field = 0; field < entrySize_; ++field) {
      fieldsOf<double>(from)[field] = entry[field];
      fieldsOf<double>(to)[field] = entry[entrySize_ + field];
    }
  }

  TW_INLINE void loadEntriesAround(F4 progress, PathEntry<F4>& from, PathEntry<F4>& to) const {
    const double* entries[4];
    for (int lane = 0; lane < 4; ++lane) {
      // Neighbouring instances are mostly between the same two entries.
      const double own = progress[lane];
      if (!(recent_[0] <= own && own < recent_[entrySize_])) recent_ = entryBefore(own);
      entries[lane] = recent_;
    }
    loadLanes(entries, 0, from);
    loadLanes(entries, entrySize_, to);
  }

  // Takes each lane from `skip` doubles after its own place in the table.
  TW_INLINE void loadLanes(const double* const entries[4], int skip, PathEntry<F4>& entry) const {
    // There are seven fields before the turn, so two of the loads overlap.
    loadFourFields(entries, skip, fieldsOf<F4>(entry));
    loadFourFields(entries, skip + 3, fieldsOf<F4>(entry) + 3);
    if (turns_) loadFourFields(entries, skip + 7, fieldsOf<F4>(entry) + 7);
  }

  TW_INLINE static void loadFourFields(const double* const entries[4], int first, F4* fields) {
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; ++lane)
      fields[lane] = narrow(load<D2>(entries[lane] + first), load<D2>(entries[lane] + first + 2));
    transpose(fields[0], fields[1], fields[2], fields[3]);
  }

  const double* const origin_;
  const int entryCount_;
  const bool closed_, moves_, turns_, absolute_;
  const int entrySize_;
  const double* const table_;
  mutable const double* recent_ = table_;
};

}  // namespace tw
