// Frame selection: which frame of which clip a program shows each instance at some time.
#pragma once

#include "timing/walk.hpp"

namespace tw {

// A clip's number and a frame's index in it, in one word.
using FrameId = int32_t;
constexpr int kIndexBits = 17;
constexpr FrameId kIndexMask = (1 << kIndexBits) - 1;
constexpr FrameId kNoFrame = -1;

// A frame counts as reached 1e-6 ms early. kTimeSlack of that is added to a play's time, so that it also
// holds where a run or a clip gives way to the next; this, the rest, is taken off the frames' starts.
constexpr double kStartSlack = 7.5e-7;

// The one kind of step that sprites have.
struct Clip {
  struct Params {
    double firstId;
    // A run shows `frameCount` frames. The one at position `apex` has the clip's `lastIndex`, and the indexes
    // fall away on either side of it. That makes a run forwards, in reverse, or there and back.
    double frameCount, apex, lastIndex;
    Switch restores;
    Switch even;   // all frames last as long, and there are no `starts`
    Table starts;  // of each position in the run, and then the last one's end

    static const Params& of(const TimeNode& node) { return paramsAs<Params>(node.params); }
  };
  TW_KERNEL(clip, firstId, frameCount, apex, lastIndex, restores, even, starts);
  static constexpr KernelTraits kTraits{};
};

using SpriteKernels = KernelList<Clip>;

// As an `after`, it leaves out no step.
constexpr int32_t kBeforeAllSteps = -1;

// Which steps to look at.
struct ClipFilter {
  bool restoring;                   // those that restore, or else the base clips
  bool skipFinite = false;          // see Walk::run
  int32_t after = kBeforeAllSteps;  // only the steps after the node at this index
};

// Writes `count` frame ids, a multiple of four: the last chosen step's that shows, or kNoFrame. A base clip
// shows from its start on, and one that restores only until its end.
void selectFrames(const Row& row, const Spread& spread, double time, ClipFilter filter, int count,
                  FrameId* ids);

// Where `time` falls in a clip's loop, in fixed point, rounded down and then raised by `bias`.
uint32_t fixedPhase(const TimeNode& node, double time, uint32_t bias = 0);

// A crowd that is all on one looping base clip has no tree to walk: each instance only adds its own phase.
struct SteadyLoop {
  const Clip::Params* clip = nullptr;
  double length = 0;  // of the clip's own frames
  uint32_t phase = 0;

  FrameId firstId() const { return clip ? static_cast<FrameId>(clip->firstId) : kNoFrame; }
  // Writes `first` plus each frame's index, and returns whether that changed anything.
  bool write(const uint32_t* phases, FrameId first, int count, FrameId* ids) const;
};

// It has no clip if the program does anything else at `time`.
SteadyLoop steadyLoopOf(const Row& row, const Spread& spread, double time);

}  // namespace tw
