// Finds where a progress lies among a step's keys, and interpolates there: in doubles, or four lanes of
// floats.
#pragma once

#include "keyframes/key_table.hpp"
#include "math/quaternion.hpp"
#include "timing/layer.hpp"
#include "timing/prefetch.hpp"

namespace tw {

// The most numbers in a value. A lone colour has as many, once it is encoded.
constexpr int kMostKeyNumbers = 6;

// Where some lanes are: after which key, and what share of the way to the next. An ease may take a share
// beyond 0 and 1.
struct KeyPlaces {
  int keys[kBlockLanes];
  alignas(16) double shares[kBlockLanes];
};

// The way from one key to the next.
template <class L>
struct Interval {
  L from[kMostKeyNumbers], to[kMostKeyNumbers];
  // The slopes at the two ends, by share. Only curved intervals have them.
  L leaving[kMostKeyNumbers], arriving[kMostKeyNumbers];
};

class Keys {
 public:
  TW_INLINE Keys(const Layer& layer, const ProgramNode& node, const Param* params)
      : table(paramsAs<KeyTable>(params + node.keysAt)),
        width(static_cast<int>(table.width)),
        interpolation(static_cast<Interpolation>(static_cast<int>(table.interpolation))),
        layer_(layer),
        lastKey_(static_cast<int>(table.keyCount) - 1),
        recordSize_(1 + (interpolation == Interpolation::kCubic ? 3 : 1) * width) {}

  // Brings the recent interval into the cache, and the next, which a search also reads.
  TW_INLINE void prefetch() const {
    const int key = static_cast<int>(table.recentKey);
    const Param* last = recordOf(min(key + 2, lastKey_) + 1) - 1;
    prefetched = recordOf(key)->isSet() + recordOf(key + 1)[recordSize_ / 2].isSet() + last->isSet();
  }

  bool isCurved() const { return interpolation >= Interpolation::kSmooth; }
  // Only for a table without columns.
  TW_INLINE const double* valueOf(int key) const { return &recordOf(key)[1].value; }

  // Gives the key before `progress`, and the share.
  int locate(double progress, double& share) const;
  // The same for `count` lanes at their own times: one, or a multiple of four.
  void locate(const TimeNode& node, const Times& times, int count, KeyPlaces& places) const;

  // Reads the interval after each of `keys`, for the lanes from `lane` on. `convert` turns each key's value
  // into the `size` numbers that are to be mixed.
  template <class L, class Convert>
  TW_INLINE void read(const int* keys, int lane, int size, Convert convert, Interval<L>& interval) const {
    const auto readKey = [&](auto choose, L* numbers) __attribute__((always_inline)) {
      readEntry(keys, choose, kValue, lane, numbers);
      convert(numbers);
    };
    const auto own = [](int key) { return key; };
    const auto next = [](int key) { return key + 1; };
    readKey(own, interval.from);
    readKey(next, interval.to);
    if (!isCurved()) return;
    const L span = gather<L>([&](int at) { return timeOf(keys[at] + 1) - timeOf(keys[at]); });
    if (interpolation == Interpolation::kCubic) {
      readEntry(keys, own, kOutTangent, lane, interval.leaving);
      readEntry(keys, next, kInTangent, lane, interval.arriving);
      for (int part = 0; part < size; ++part) {
        interval.leaving[part] *= span;
        interval.arriving[part] *= span;
      }
      return;
    }
    // Catmull-Rom: the velocity at a key is the mean velocity between its two neighbours.
    L before[kMostKeyNumbers];
    L after[kMostKeyNumbers];
    readKey([&](int key) { return neighbourOf(key, -1); }, before);
    readKey([&](int key) { return neighbourOf(key + 1, 1); }, after);
    if (width == 4) {
      align(interval.from, before);
      align(interval.from, interval.to);
      align(interval.to, after);
    }
    const L leavingFactor = span * gather<L>([&](int at) { return rateAround(keys[at]); });
    const L arrivingFactor = span * gather<L>([&](int at) { return rateAround(keys[at] + 1); });
    for (int part = 0; part < size; ++part) {
      interval.leaving[part] = (interval.to[part] - before[part]) * leavingFactor;
      interval.arriving[part] = (after[part] - interval.from[part]) * arrivingFactor;
    }
  }

  template <class L>
  TW_INLINE void read(const int* keys, int lane, Interval<L>& interval) const {
    read(keys, lane, width, [](L* /*numbers*/) {}, interval);
  }

  // Writes `size` numbers. They are exactly the keys' at shares of 0 and 1. Quaternions that are not
  // curved are left to the caller's slerp.
  template <class L>
  TW_INLINE void mix(const Interval<L>& interval, int size, L share, L* numbers) const {
    const auto& [from, to, leaving, arriving] = interval;
    if (isCurved()) {
      // Hermite's cubic, which goes straight on past its ends.
      const L inside = clamp01(share);
      const L rest = Scalar<L>(1) - inside;
      const L toShare = inside * inside * (Scalar<L>(1) + rest + rest);
      const L leavingShare = inside * rest * rest + min(share, L{});
      const L arrivingShare = max(share - Scalar<L>(1), L{}) - inside * inside * rest;
      for (int part = 0; part < size; ++part) {
        numbers[part] = lerp(from[part], to[part], toShare) + leaving[part] * leavingShare +
                        arriving[part] * arrivingShare;
      }
      if (width != 4) return;
      // A cubic between a quaternion and its negative may pass through zero.
      const auto vanishes = dot(asQuat(numbers), asQuat(numbers)) == L{};
      for (int part = 0; part < 4; ++part) numbers[part] = select(vanishes, from[part], numbers[part]);
      asQuat(numbers) = normalized(asQuat(numbers));
    } else {
      for (int part = 0; part < size; ++part) numbers[part] = lerp(from[part], to[part], share);
    }
  }

  const KeyTable& table;
  const int width;
  const Interpolation interpolation;

 private:
  enum Entry { kValue, kInTangent, kOutTangent };

  template <class L>
  static constexpr int kLanesOf = std::is_same_v<L, F4> ? 4 : 1;

  template <class L, class Read>
  TW_INLINE static L gather(Read readLane) {
    if constexpr (std::is_same_v<L, F4>) {
      return narrow(D2{readLane(0), readLane(1)}, D2{readLane(2), readLane(3)});
    } else {
      return readLane(0);
    }
  }

  template <class L>
  TW_INLINE static Quat<L>& asQuat(L* numbers) {
    return *reinterpret_cast<Quat<L>*>(numbers);
  }
  template <class L>
  TW_INLINE static Quat<L> asQuat(const L* numbers) {
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
  }

  // Of a quaternion and its negative, keeps the one that is nearer to `reference`.
  template <class L>
  TW_INLINE static void align(const L* reference, L* numbers) {
    const auto opposed = dot(asQuat(reference), asQuat(numbers)) < L{};
    for (int part = 0; part < 4; ++part) numbers[part] = select(opposed, -numbers[part], numbers[part]);
  }

  TW_INLINE const Param* recordOf(int key) const {
    return reinterpret_cast<const Param*>(&table + 1) + key * recordSize_;
  }
  TW_INLINE double timeOf(int key) const { return recordOf(key)->value; }

  // The next key in this direction; or the key itself, at an end or a jump.
  int neighbourOf(int key, int direction) const;
  // One over the time between a key's two neighbours.
  double rateAround(int key) const;
  // As `locate`, without the ease. It first tries the interval after `guess`, and the next.
  int search(double progress, int guess, double& share) const;
  const Node& easeAfter(int key) const;

  // Reads one entry of the key that `choose` gives for each of `keys`.
  template <class L, class Choose>
  TW_INLINE void readEntry(const int* keys, Choose choose, Entry entry, int lane, L* numbers) const {
    const Param* entries[kLanesOf<L>];
    for (int at = 0; at < kLanesOf<L>; ++at) entries[at] = recordOf(choose(keys[at])) + 1 + entry * width;
    for (int part = 0; part < width; ++part) {
      numbers[part] = gather<L>(
          [&](int at) __attribute__((always_inline)) { return layer_.amount(entries[at][part], lane + at); });
    }
  }

  const Layer& layer_;
  const int lastKey_;
  const int recordSize_;
};

}  // namespace tw
