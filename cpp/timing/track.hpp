// A track is one row being played: what one play does to one target.
#pragma once

#include "timing/row.hpp"

namespace tw {

// Maps the animator's time to a play's. It is a line, not a sum of steps, so nothing drifts.
struct Clock {
  double since, base, speed;  // the play's time is `base` at `since`
  double endsAt, finalTime;   // from the animator's time `endsAt` on, the play's time is `finalTime`
  double duration;
  double weight;
  double fadeStart, fadeDuration;  // the weight eases to 0 over this span; it never starts if infinite
  double drift;                    // the rate at which a scrub is moving `base`, for a chase that takes over

  // -infinity once a backward play has come home, and +infinity at the end.
  TW_INLINE double timeAt(double now) const {
    const double time = now >= endsAt ? finalTime : base + (now - since) * speed;
    return time >= duration ? kInfinity : time;
  }

  TW_INLINE double weightAt(double now) const { return now < fadeStart ? weight : fadedWeightAt(now); }
  double fadedWeightAt(double now) const {
    const double left = fadeDuration > 0 ? max(1 - (now - fadeStart) / fadeDuration, 0.0) : 0;
    return weight * left * left * (3 - 2 * left);
  }
};

// Lower tiers act first; overlays ride on top.
enum class Tier : uint8_t { kBase, kPersistOverlay, kEndlessOverlay };

// What a write by other code means; see outside.cpp.
enum class Outside : uint8_t { kAdd, kBase, kIgnore };

enum class TrackState : uint8_t {
  kHidden,     // its first update has not come
  kLive,       // playing, paused, or finished but able to be revived
  kFrozen,     // finished or stopped for good: its time will not change again
  kCancelled,  // its effect is to be taken back
};

class Track : public Shared {
 public:
  static constexpr HandleKind<Track> kKind{"Track"};

  // The flags that web/timeline/track.ts passes.
  enum Flag {
    kPersists = 1,
    kStaggered = 2,
    kStretched = 4,
    kOutsideIsBase = 8,
    kIgnoresOutside = 16,
    kNamesOutside = 32
  };

  static Track* create(Row* row, Tier tier, int flags, double id = 0) {
    auto* track = new Track;
    if (!track) return nullptr;
    track->row.reset(row);
    track->id = id;
    track->tier = tier;
    track->persists = flags & kPersists;
    track->staggered = flags & kStaggered;
    track->stretched = flags & kStretched;
    if (flags & kOutsideIsBase) track->outside = Outside::kBase;
    if (flags & kIgnoresOutside) track->outside = Outside::kIgnore;
    track->namesOutside = flags & kNamesOutside;
    return track;
  }

  void set(const Clock& newClock, TrackState newState, bool newSkipFinite) {
    if (newClock.speed != 0 && (newClock.speed < 0) != (turns % 2 == 1)) ++turns;
    clock = newClock;
    state = newState;
    skipFinite = newSkipFinite;
  }

  const Program& program() const { return row->program(); }

  // Notes that one of its layers no longer follows it. Once none does, it is covered.
  void loseLayer() {
    if (--layerCount > 0 || state >= TrackState::kFrozen) return;
    retain();
    nextCovered_ = firstCovered;
    firstCovered = this;
  }
  // The id of a track that has been covered before its end, once for each; or 0.
  static double takeCovered() {
    Track* track = firstCovered;
    if (!track) return 0;
    firstCovered = track->nextCovered_;
    const double covered = track->id;
    track->release();
    return covered;
  }

  Ref<Row> row;
  Clock clock{};
  double id = 0;            // rises from each track of an animator to the next
  uint32_t layerCount = 0;  // those that follow it, in all stacks
  uint32_t turns = 0;       // how often it has changed direction; odd while it runs backwards
  Tier tier = Tier::kBase;
  TrackState state = TrackState::kHidden;
  bool persists = false, staggered = false, stretched = false;
  bool skipFinite = false;  // see Walk::run
  Outside outside = Outside::kAdd;
  bool namesOutside = false;  // or else it has its animator's default

 private:
  // The list runs through the tracks themselves, so that it needs no memory.
  static inline Track* firstCovered = nullptr;
  Track* nextCovered_ = nullptr;
};

}  // namespace tw
