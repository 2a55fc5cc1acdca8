#include "sprite/clip_mixer.hpp"

#include <initializer_list>

namespace tw {
namespace {

// Fewer instances gain nothing from a SteadyLoop, and doubles are finer.
constexpr int kLeastCrowd = 16;

int wholeQuads(int count) { return (count + 3) & ~3; }

void copyQuads(FrameId* to, const FrameId* from, int count) {
  for (int lane = 0; lane < count; lane += 4) store(to + lane, load<I4>(from + lane));
}

bool copyInstanceData(ClipAction& action, bool all, const double* numbers) {
  const Track& track = *action.track;
  const int size = action.size;
  const ptrdiff_t padded = wholeQuads(size);
  if (!action.numbers.resize(padded * (!all + track.staggered + track.stretched)) ||
      !action.words.resize(2 * padded))
    return false;
  double* to = action.numbers.data();
  // The padding repeats the last number, so that it widens no bound.
  const auto copyArray = [&](bool given, double sign) __attribute__((noinline)) -> const double* {
    if (!given || !size) return nullptr;
    for (int place = 0; place < padded; ++place) *to++ = sign * numbers[min(place, size - 1)];
    numbers += size;
    return to - padded;
  };
  Spread& spread = action.spread;
  action.only = copyArray(!all, 1);
  spread = {copyArray(track.staggered, -1), copyArray(track.stretched, 1), kInfinity, -kInfinity};
  action.before = action.words.data();
  action.phases = reinterpret_cast<uint32_t*>(action.before + padded);
  const TimeNode first = track.row->node(0);
  for (int place = 0; place < padded; ++place) {
    const double lead = spread.lead ? spread.lead[place] : 0;
    spread.leastLead = min(spread.leastLead, lead);
    spread.mostLead = max(spread.mostLead, lead);
    if (!first.group) action.phases[place] = fixedPhase(first, lead);
  }
  return true;
}

void survey(ClipAction& action) {
  const Row& row = *action.track->row;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    const TimeNode node = row.node(index);
    if (node.group) continue;
    const ClipParams& clip = ClipParams::of(node);
    (clip.restores != 0 ? action.hasRestoring : action.hasBase) = true;
    if (clip.restores != 0) continue;
    const double start = firstStartOf(row, node, {});
    action.firstStart = min(action.firstStart, start);
    if (start <= 0) action.home = static_cast<FrameId>(clip.firstId);
  }
}

// A frame cannot be blended, so a weight either shows it or does not.
bool shows(const Track& track, double now) {
  return (track.state == TrackState::kLive || track.state == TrackState::kFrozen) &&
         track.clock.weightAt(now) >= 0.5;
}

SteadyLoop loopOf(const ClipAction& action, double now) {
  const Track& track = *action.track;
  if (action.size < kLeastCrowd || !shows(track, now) || track.skipFinite) return {};
  return steadyLoopOf(*track.row, action.spread, track.clock.timeAt(now));
}

// The first place whose instance is not below `instance`.
int placeFrom(const ClipAction& action, int instance) {
  int low = 0;
  for (int high = action.size; low < high;) {
    const int middle = (low + high) / 2;
    if (action.instanceAt(middle) < instance) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

ClipMixer* ClipMixer::create(int count) {
  auto* mixer = new ClipMixer;
  if (!mixer) return nullptr;
  mixer->count_ = count;
  mixer->padded_ = wholeQuads(count);
  if (mixer->words_.resize(4 * mixer->padded_)) return mixer;
  mixer->release();
  return nullptr;
}

ClipMixer::~ClipMixer() {
  for (const ClipAction* action : actions_) delete action;
}

bool ClipMixer::add(Track& track, int size, const double* numbers) {
  auto* action = new ClipAction;
  if (!action) return false;
  if (!serials_) {
    for (int instance = 0; instance < count_; ++instance) {
      base()[instance] = output()[instance];
      indexes()[instance] = output()[instance] & kIndexMask;
    }
  }
  action->track.reset(&track);
  action->serial = ++serials_;
  action->size = size;
  survey(*action);
  if (copyInstanceData(*action, size == count_, numbers) && actions_.push(action)) {
    return true;
  }
  delete action;
  return false;
}

void ClipMixer::remove(const Track& track) {
  size_t kept = 0;
  for (ClipAction* action : actions_) {
    if (action->track.get() == &track) {
      delete action;
    } else {
      actions_[kept++] = action;
    }
  }
  actions_.truncate(kept);
}

void ClipMixer::setBase(ClipAction& action, int place, FrameId id) {
  const int instance = action.instanceAt(place);
  uint32_t& owner = owners()[instance];
  if (owner < action.serial && id != kNoFrame) {
    owner = action.serial;
    newestOwner_ = max(newestOwner_, owner);
    action.before[place] = base()[instance];
    ++action.taken;
    changes_ |= kOwners;
    // With no delay, it comes before all else that happens in this update.
    const Clock& clock = action.track->clock;
    const bool waited = action.firstStart > 0 && clock.speed > 0;
    takenAt_ = waited ? clock.since + (action.firstStart - clock.base) / clock.speed : -kInfinity;
  }
  if (owner == action.serial) base()[instance] = id != kNoFrame ? id : action.before[place];
}

// `out` holds the frame ids from instance `first` on, which is a multiple of four.
void ClipMixer::apply(ClipAction& action, Pass pass, double now, int first, int end, FrameId* out) {
  const Track& track = *action.track;
  const bool restoring = pass == Pass::kKeep || pass == Pass::kOver;
  if (!(restoring ? action.hasRestoring : action.hasBase)) return;
  const int from = placeFrom(action, first);
  const int to = placeFrom(action, end);
  if (from == to) return;
  const bool shown = shows(track, now);
  const int start = from & ~3;
  const int count = wholeQuads(to - start);
  alignas(16) FrameId ids[kBatch + 4];
  if (const SteadyLoop loop = loopOf(action, now); loop.clip) {
    // Where one track owns a whole crowd, its frame ids are the base frame ids.
    const bool sole = ownsAll(action);
    loop.write(action.phases + start, loop.firstId(), count, sole ? out : ids);
    if (sole) return;
  } else {
    selectFrames(*track.row, action.spread.from(start), track.clock.timeAt(now),
                 {restoring, track.skipFinite}, count, ids);
  }
  for (int place = from; place < to; ++place) {
    FrameId id = shown ? ids[place - start] : kNoFrame;
    const int instance = action.instanceAt(place);
    if (restoring) {
      if (id != kNoFrame) out[instance - first] = id;
      continue;
    }
    if (id == kNoFrame && shown && owners()[instance] == action.serial) id = action.home;
    setBase(action, place, id);
  }
}

void ClipMixer::leaveSteadyLoop() {
  if (steady_ == kNoFrame) return;
  for (int instance = 0; instance < count_; ++instance)
    base()[instance] = output()[instance] = steady_ + indexes()[instance];
  steady_ = kNoFrame;
}

int ClipMixer::evaluate(double now, int first, int end) {
  const bool alone = first == 0 && end == count_ && actions_.size() == 1 && ownsAll(*actions_[0]);
  const SteadyLoop loop = alone ? loopOf(*actions_[0], now) : SteadyLoop{};
  const FrameId steady = loop.firstId();
  if (loop.clip && steady == steady_) {
    // The padding repeats the last instance, so that it changes only with that.
    for (int lane = count_; lane < padded_; ++lane) indexes()[lane] = indexes()[count_ - 1];
    return loop.write(actions_[0]->phases, 0, wholeQuads(count_), indexes()) ? kIndexes : 0;
  }
  leaveSteadyLoop();
  changes_ = 0;
  end = wholeQuads(end);
  for (first &= ~3; first < end; first += kBatch) {
    const int count = min(end - first, kBatch);
    const auto applyAll = [&](Pass pass, bool live, FrameId* out) {
      bool any = false;
      for (ClipAction* action : actions_) {
        const TrackState state = action->track->state;
        if (state == TrackState::kHidden || (state == TrackState::kLive) != live) continue;
        apply(*action, pass, now, first, first + count, out);
        any |= action->hasRestoring;
      }
      return any;
    };
    // What has just been stopped leaves its frame behind, unless a base clip is still playing there.
    FrameId* ids = base() + first;
    if (applyAll(Pass::kBase, false, ids)) applyAll(Pass::kKeep, false, ids);
    alignas(16) FrameId covered[kBatch];
    if (applyAll(Pass::kBase, true, ids)) {
      copyQuads(covered, ids, count);
      applyAll(Pass::kOver, true, ids = covered);
    }
    publish(ids, first, count);
  }
  steady_ = steady;
  return changes_;
}

void ClipMixer::publish(FrameId* ids, int first, int count) {
  // The padding must not count as a change.
  for (int lane = count_ - first; lane < count; ++lane) ids[lane] = 0;
  FrameId* shown = output() + first;
  int32_t* shownIndexes = indexes() + first;
  I4 differences{};
  for (int lane = 0; lane < count; lane += 4) {
    const I4 quad = load<I4>(ids + lane);
    differences |= quad ^ load<I4>(shown + lane);
    store(shown + lane, quad);
    store(shownIndexes + lane, quad & kIndexMask);
  }
  if (laneBits(differences != 0)) changes_ |= kIndexes;
  if (laneBits(differences > kIndexMask)) changes_ |= kClips;
}

double ClipMixer::replacedAt(int rank) const {
  const ClipAction& action = *actions_[rank];
  int place = 0;
  while (place < action.size && owners()[action.instanceAt(place)] > action.serial) ++place;
  return action.hasBase && place && place == action.size ? takenAt_ : kInfinity;
}

bool ClipMixer::covers(int rank, int ordinal, double now) const {
  const ClipAction& own = *actions_[rank];
  if (!own.size) return true;
  const int instance = own.instanceAt(0);
  const Row& row = *own.track->row;
  int32_t step = 0;
  while (row.program().nodes[step].group || ordinal-- > 0) ++step;
  const bool restores = ClipParams::of(row.node(step)).restores != 0;
  for (const ClipAction* other : actions_) {
    const int place = placeFrom(*other, instance);
    const Track& rival = *other->track;
    if (place == other->size || other->instanceAt(place) != instance || !shows(rival, now)) continue;
    for (const bool restoring : {true, false}) {
      const bool above =
          restoring ? !restores || other->serial >= own.serial : !restores && other->serial > own.serial;
      if (!above) continue;
      alignas(16) FrameId ids[4];
      selectFrames(*rival.row, other->spread.from(place & ~3), rival.clock.timeAt(now),
                   {restoring, rival.skipFinite, other == &own && restores ? step : -1}, 4, ids);
      if (ids[place & 3] != kNoFrame) return true;
    }
  }
  return false;
}

}  // namespace tw
