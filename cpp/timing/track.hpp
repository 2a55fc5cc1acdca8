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

  // -infinity once a backward play has come home, and +infinity at the end.
  double timeAt(double now) const {
    const double time = now >= endsAt ? finalTime : base + (now - since) * speed;
    return time >= duration ? kInfinity : time;
  }

  double weightAt(double now) const {
    if (now < fadeStart) return weight;
    const double left = fadeDuration > 0 ? max(1 - (now - fadeStart) / fadeDuration, 0.0) : 0;
    return weight * left * left * (3 - 2 * left);
  }
};

// Lower tiers act first; overlays ride on top.
enum class Tier : uint8_t { kBase, kPersistOverlay, kEndlessOverlay };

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
  enum Flag { kPersists = 1, kStaggered = 2, kStretched = 4 };

  static Track* create(Row* row, Tier tier, int flags) {
    auto* track = new Track;
    if (!track) return nullptr;
    track->row.reset(row);
    track->tier = tier;
    track->persists = flags & kPersists;
    track->staggered = flags & kStaggered;
    track->stretched = flags & kStretched;
    return track;
  }

  void set(const Clock& newClock, TrackState newState, bool newSkipFinite) {
    if (newClock.speed != 0 && (newClock.speed < 0) != (turns % 2 == 1)) ++turns;
    clock = newClock;
    state = newState;
    skipFinite = newSkipFinite;
  }

  const Program& program() const { return row->program(); }

  Ref<Row> row;
  Clock clock{};
  uint32_t layerCount = 0;  // in all stacks; 0 once it has been wholly covered
  uint32_t turns = 0;       // how often it has changed direction; odd while it runs backwards
  Tier tier = Tier::kBase;
  TrackState state = TrackState::kHidden;
  bool persists = false, staggered = false, stretched = false;
  bool skipFinite = false;  // see Walk::run
};

}  // namespace tw
