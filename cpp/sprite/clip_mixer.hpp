// A mixer is everything being played on one sprite group or crowd: it decides whose frame each instance
// shows.
//
// Each instance has one base frame id. A track takes it over when one of its base clips first shows there,
// and older tracks never get it back; so what has ended needs no folding, and just leaves its last frame
// behind. Clips that restore are laid over the base frame ids afresh in each evaluation.
#pragma once

#include "sprite/frames.hpp"
#include "timing/track.hpp"

namespace tw {

// A track's share of a mixer. Its arrays go by place among the chosen instances, padded to whole quads.
struct ClipAction : Allocated {
  Ref<Track> track;
  uint32_t serial = 0;
  int size = 0;
  Buffer<double> numbers;        // holds `only`, and the spread's arrays
  Buffer<int32_t> words;         // holds `before` and `phases`
  const double* only = nullptr;  // rising; null if all instances are chosen
  FrameId* before = nullptr;     // the base id that it took over
  uint32_t* phases = nullptr;    // for a SteadyLoop
  Spread spread;
  int taken = 0;
  double firstStart = kInfinity;  // of its base clips, in the play's time
  FrameId home = kNoFrame;  // what it shows once it has run back to its start, if a base clip begins there
  bool hasBase = false, hasRestoring = false;

  int instanceAt(int place) const { return only ? static_cast<int>(only[place]) : place; }
};

class ClipMixer : public Shared {
 public:
  static constexpr HandleKind<ClipMixer> kKind{"ClipMixer"};

  // What an evaluation reports.
  enum Change { kIndexes = 1, kClips = 2, kOwners = 4 };

  // Null if memory runs out.
  static ClipMixer* create(int count);
  ~ClipMixer() override;

  // `count` frame ids as of the last change of clips, and then as many frame indexes, each run padded to
  // whole quads. Before the first track is added, the frame ids are to be filled with what the instances
  // show.
  FrameId* output() const { return words_.data(); }

  // `numbers` holds `size` numbers each of the instances (unless all are chosen), and the stagger and the
  // stretch (where the track has them). False if memory runs out.
  bool add(Track& track, int size, const double* numbers);
  void remove(const Track& track);
  // Brings the instances in [first, end) to `now`, and returns a set of Change.
  int evaluate(double now, int first, int end);
  // These two know a track by its rank: its place among those added and not removed.
  // If later tracks have taken all its instances, the instant at which they last took one; else infinity.
  double replacedAt(int rank) const;
  // Whether, at `now`, another clip hides the track's first instance from its `ordinal`th step.
  bool covers(int rank, int ordinal, double now) const;

 private:
  // Instances evaluated at a time: their frame ids stay in the first-level cache.
  static constexpr int kBatch = 1024;

  enum class Pass { kBase, kKeep, kOver };

  void apply(ClipAction& action, Pass pass, double now, int first, int end, FrameId* out);
  void setBase(ClipAction& action, int place, FrameId id);
  void leaveSteadyLoop();
  void publish(FrameId* ids, int first, int count);

  bool ownsAll(const ClipAction& action) const {
    return action.taken == count_ && action.serial == newestOwner_;
  }

  int32_t* indexes() const { return words_.data() + padded_; }
  FrameId* base() const { return words_.data() + 2 * padded_; }
  uint32_t* owners() const { return reinterpret_cast<uint32_t*>(words_.data() + 3 * padded_); }

  int count_ = 0;
  ptrdiff_t padded_ = 0;
  Buffer<int32_t> words_;
  Buffer<ClipAction*> actions_;
  uint32_t serials_ = 0, newestOwner_ = 0;
  int changes_ = 0;
  double takenAt_ = 0;
  // While a whole crowd loops on one clip, only the indexes are kept up to date; this is the clip's first
  // frame id.
  FrameId steady_ = kNoFrame;
};

}  // namespace tw
