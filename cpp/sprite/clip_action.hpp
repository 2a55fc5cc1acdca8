// One track, as a ClipMixer plays it: the instances that it has chosen, and their own timing.
#pragma once

#include "sprite/frames.hpp"
#include "timing/track.hpp"

namespace tw {

constexpr int wholeQuads(int count) { return (count + 3) & ~3; }

class ClipAction;

// An action's place in the ring of those that touch one block of instances.
struct ActionLink {
  ActionLink *previous, *next;
  ClipAction* action;
};

// An instance's position among those chosen is its place. The arrays go by place, padded to whole quads.
class ClipAction final : public Shared {
 public:
  static constexpr HandleKind<ClipAction> kKind{"ClipAction"};

  // `numbers` holds a run of `size` for each of these: the chosen instances, rising, unless they are `all`;
  // the stagger, if the track has one; and the stretch, likewise. Null if memory runs out.
  static ClipAction* create(Track& track, int size, bool all, const double* numbers);

  int instanceAt(int place) const { return only_.size() ? only_[place] : place; }
  // The first place whose instance is not below `instance`.
  int placeFrom(int instance) const;
  // A frame cannot be blended, so a weight either shows it or does not.
  bool shows(double now) const;
  // Whether a group has taken the instance at `place` back to `home`, if it has no other frame: as a yoyo
  // does at its end, where a play at a negative speed starts.
  bool hasReturned(int place, double now) const;
  SteadyLoop loopAt(double now) const;
  // Writes the frame ids of `count` places from `first` on. Both are multiples of four.
  void select(double now, bool restoring, int32_t after, int first, int count, FrameId* ids) const;

  Ref<Track> track;
  int size = 0;
  bool hasBase = false, hasRestoring = false;
  double firstStart = kInfinity;  // of its base clips, in the play's time
  // What it shows once it has run back to its start, if a base clip begins there.
  FrameId home = kNoFrame;
  Buffer<uint32_t> phases;  // for a SteadyLoop

  // The rest is the mixer's to keep.
  uint32_t serial = 0;     // later actions have higher ones
  Buffer<FrameId> before;  // the base frame that it took over
  int taken = 0;           // the number of instances that it has ever taken over
  int lost = 0;            // the number of its first places that later actions have taken
  Buffer<ActionLink> links;
  ClipAction* nextReplaced = nullptr;

 private:
  bool readInstances(bool all, const double* numbers);
  void surveyClips();

  Buffer<int32_t> only_;  // empty if all instances are chosen
  Buffer<double> leads_, stretches_;
  Spread spread_;
  uint32_t homeNode_ = 0;
};

}  // namespace tw
