// A mixer is everything being played on one sprite group or crowd: it decides whose frame each instance
// shows.
//
// Each instance has one base frame. An action takes it over when one of its base clips first shows there, and
// older actions never get it back; so what has ended needs no folding, and just leaves its last frame behind.
// Clips that restore are laid over the base frames afresh in each evaluation.
//
// Each block of instances has a ring of the actions that touch it, oldest first, so that a play on a few of a
// crowd costs nothing in the other blocks.
#pragma once

#include "sprite/clip_action.hpp"

namespace tw {

class ClipMixer final : public Shared {
 public:
  static constexpr HandleKind<ClipMixer> kKind{"ClipMixer"};

  // What an evaluation reports: some frame has changed; some clip has; some action has been replaced.
  enum Change { kIndexes = 1, kClips = 2, kReplaced = 4 };

  // Null if memory runs out.
  static ClipMixer* create(int count);
  ~ClipMixer() override;

  // What each instance shows. The ids are as of the last change of clips. Before the first action is added,
  // the caller fills them in.
  FrameId* ids() const { return ids_.data(); }
  const int32_t* indexes() const { return indexes_.data(); }

  // Takes the arguments of ClipAction::create, and returns a new reference. Null if memory runs out.
  ClipAction* add(Track& track, int size, const double* numbers);
  void remove(ClipAction& action);
  // Brings the instances in [first, end), widened to whole quads, to `now`. Returns a set of Change.
  int evaluate(double now, int first, int end);
  // Straight after an evaluation: the serial of the next action that has just lost its last instance to later
  // ones, or 0.
  uint32_t takeReplaced();
  // When an action last took over an instance.
  double takenAt() const { return takenAt_; }
  // Whether, at `now`, another clip hides the action's first instance from its `ordinal`th step.
  bool covers(const ClipAction& own, int ordinal, double now) const;

 private:
  static constexpr int kBlockInstances = 256;

  // Instances from `first`, a multiple of four, to before `end`, all in one block.
  struct Range {
    int first, end;
  };

  template <class Visit>
  void eachActionAt(int instance, Visit visit) const {
    const ActionLink& ring = rings_[instance / kBlockInstances];
    for (const ActionLink* link = ring.next; link != &ring; link = link->next) visit(*link->action);
  }

  bool link(ClipAction& action);
  void evaluateBlock(double now, Range range);
  void applyBase(ClipAction& action, double now, Range range);
  static void applyRestoring(const ClipAction& action, double now, Range range, FrameId* out);
  void setBase(ClipAction& action, int place, FrameId id);
  void noteIfReplaced(ClipAction& action);
  void leaveSteadyLoop();
  void show(FrameId* ids, Range range);

  bool ownsAll(const ClipAction& action) const {
    return action.taken == count_ && action.serial == newestOwner_;
  }

  int count_ = 0;
  // By instance, padded to whole quads.
  Buffer<FrameId> ids_, base_;
  Buffer<int32_t> indexes_;
  Buffer<uint32_t> owners_;  // the serial of the action whose base frame it has
  // By block: the link that closes its ring, and is no action's.
  Buffer<ActionLink> rings_;
  int linkedActions_ = 0;
  uint32_t serials_ = 0, newestOwner_ = 0;
  double takenAt_ = 0;
  // While a whole crowd loops on one clip, only the indexes are kept up to date; this is that clip's first
  // id.
  FrameId steady_ = kNoFrame;

  // Of the evaluation under way.
  int changes_ = 0;
  bool ownersChanged_ = false;
  ClipAction* replaced_ = nullptr;
};

}  // namespace tw
