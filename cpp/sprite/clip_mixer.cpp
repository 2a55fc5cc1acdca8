#include "sprite/clip_mixer.hpp"

namespace tw {

ClipMixer* ClipMixer::create(int count) {
  auto* mixer = new ClipMixer;
  if (!mixer) return nullptr;
  mixer->count_ = count;
  const int padded = wholeQuads(count);
  if (!mixer->ids_.resize(padded) || !mixer->base_.resize(padded) || !mixer->indexes_.resize(padded) ||
      !mixer->owners_.resize(padded) ||
      !mixer->rings_.resize((count + kBlockInstances - 1) / kBlockInstances)) {
    mixer->release();
    return nullptr;
  }
  for (ActionLink& ring : mixer->rings_) ring.previous = ring.next = &ring;
  return mixer;
}

ClipMixer::~ClipMixer() {
  for (const ActionLink& ring : rings_) {
    while (ring.next != &ring) remove(*ring.next->action);
  }
}

ClipAction* ClipMixer::add(Track& track, int size, const double* numbers) {
  if (serials_ == 0) {
    for (int instance = 0; instance < count_; ++instance) {
      base_[instance] = ids_[instance];
      indexes_[instance] = ids_[instance] & kIndexMask;
    }
  }
  ClipAction* action = ClipAction::create(track, size, size == count_, numbers);
  if (!action) return nullptr;
  action->serial = ++serials_;
  if (size == 0 || link(*action)) return action;
  action->release();
  return nullptr;
}

bool ClipMixer::link(ClipAction& action) {
  const auto eachBlock = [&](auto visit) {
    for (int place = 0; place < action.size;) {
      const int block = action.instanceAt(place) / kBlockInstances;
      visit(block);
      place = action.placeFrom((block + 1) * kBlockInstances);
    }
  };
  int blocks = 0;
  eachBlock([&](int /*block*/) { ++blocks; });
  if (!action.links.resize(blocks)) return false;
  ActionLink* link = action.links.data();
  eachBlock([&](int block) {
    ActionLink& ring = rings_[block];
    *link = {.previous = ring.previous, .next = &ring, .action = &action};
    ring.previous->next = link;
    ring.previous = link++;
  });
  action.retain();
  ++linkedActions_;
  return true;
}

void ClipMixer::remove(ClipAction& action) {
  if (!action.links.size()) return;
  for (const ActionLink& link : action.links) {
    link.previous->next = link.next;
    link.next->previous = link.previous;
  }
  action.links.clear();
  --linkedActions_;
  replaced_ = nullptr;
  action.release();
}

int ClipMixer::evaluate(double now, int first, int end) {
  const bool alone = first == 0 && end == count_ && linkedActions_ == 1;
  const ClipAction* sole = alone ? rings_[0].next->action : nullptr;
  const SteadyLoop loop = sole && ownsAll(*sole) ? sole->loopAt(now) : SteadyLoop{};
  if (loop.clip && loop.firstId() == steady_) {
    // The padding repeats the last instance, so that it changes only with that.
    for (int lane = count_; lane < wholeQuads(count_); ++lane) indexes_[lane] = indexes_[count_ - 1];
    return loop.write(sole->phases.data(), 0, wholeQuads(count_), indexes_.data()) ? kIndexes : 0;
  }
  leaveSteadyLoop();
  changes_ = 0;
  replaced_ = nullptr;
  end = wholeQuads(end);
  for (first &= ~3; first < end;) {
    const int blockEnd = min(end, (first / kBlockInstances + 1) * kBlockInstances);
    evaluateBlock(now, {first, blockEnd});
    first = blockEnd;
  }
  steady_ = loop.firstId();
  return replaced_ ? changes_ | kReplaced : changes_;
}

void ClipMixer::leaveSteadyLoop() {
  if (steady_ == kNoFrame) return;
  for (int instance = 0; instance < count_; ++instance)
    base_[instance] = ids_[instance] = steady_ + indexes_[instance];
  steady_ = kNoFrame;
}

void ClipMixer::evaluateBlock(double now, Range range) {
  bool anyRestoring = false;
  const auto eachAction = [&](bool live, auto visit) {
    eachActionAt(range.first, [&](ClipAction& action) {
      const TrackState state = action.track->state;
      if (state == TrackState::kHidden || (state == TrackState::kLive) != live) return;
      anyRestoring |= action.hasRestoring;
      visit(action);
    });
  };
  ownersChanged_ = false;
  // What has just ended leaves its frame behind, unless a base clip is still playing there.
  FrameId* ids = &base_[range.first];
  eachAction(false, [&](ClipAction& action) { applyBase(action, now, range); });
  if (anyRestoring) eachAction(false, [&](ClipAction& action) { applyRestoring(action, now, range, ids); });
  eachAction(true, [&](ClipAction& action) { applyBase(action, now, range); });
  alignas(16) FrameId covered[kBlockInstances];
  if (anyRestoring) {
    __builtin_memcpy(covered, ids, (range.end - range.first) * sizeof(FrameId));
    ids = covered;
    eachAction(true, [&](ClipAction& action) { applyRestoring(action, now, range, ids); });
  }
  show(ids, range);
  if (ownersChanged_) eachActionAt(range.first, [&](ClipAction& action) { noteIfReplaced(action); });
}

void ClipMixer::applyBase(ClipAction& action, double now, Range range) {
  const int from = action.placeFrom(range.first);
  const int to = action.placeFrom(range.end);
  if (!action.hasBase || from == to) return;
  const int start = from & ~3;
  const int count = wholeQuads(to - start);
  alignas(16) FrameId ids[kBlockInstances + 4];
  const SteadyLoop loop = action.loopAt(now);
  if (loop.clip && ownsAll(action)) {
    loop.write(&action.phases[start], loop.firstId(), count, &base_[start]);
    return;
  }
  if (loop.clip) {
    loop.write(&action.phases[start], loop.firstId(), count, ids);
  } else {
    action.select(now, false, kBeforeAllSteps, start, count, ids);
  }
  const bool shown = action.shows(now);
  for (int place = from; place < to; ++place) {
    FrameId id = shown ? ids[place - start] : kNoFrame;
    if (id == kNoFrame && shown &&
        (owners_[action.instanceAt(place)] == action.serial || action.hasReturned(place, now)))
      id = action.home;
    setBase(action, place, id);
  }
}

// `out` starts at the range's first instance.
void ClipMixer::applyRestoring(const ClipAction& action, double now, Range range, FrameId* out) {
  const int from = action.placeFrom(range.first);
  const int to = action.placeFrom(range.end);
  if (!action.hasRestoring || from == to || !action.shows(now)) return;
  const int start = from & ~3;
  alignas(16) FrameId ids[kBlockInstances + 4];
  action.select(now, true, kBeforeAllSteps, start, wholeQuads(to - start), ids);
  for (int place = from; place < to; ++place) {
    if (ids[place - start] != kNoFrame) out[action.instanceAt(place) - range.first] = ids[place - start];
  }
}

void ClipMixer::setBase(ClipAction& action, int place, FrameId id) {
  const int instance = action.instanceAt(place);
  uint32_t& owner = owners_[instance];
  if (owner < action.serial && id != kNoFrame) {
    owner = action.serial;
    newestOwner_ = max(newestOwner_, owner);
    action.before[place] = base_[instance];
    ++action.taken;
    ownersChanged_ = true;
    // With no delay, it comes before all else that happens in this update.
    const Clock& clock = action.track->clock;
    const bool waited = action.firstStart > 0 && clock.speed > 0;
    takenAt_ = waited ? clock.since + (action.firstStart - clock.base) / clock.speed : -kInfinity;
  }
  if (owner == action.serial) base_[instance] = id != kNoFrame ? id : action.before[place];
}

// An instance that is lost stays lost, so each is looked at until then and never again.
void ClipMixer::noteIfReplaced(ClipAction& action) {
  if (!action.hasBase || action.lost == action.size) return;
  while (action.lost < action.size && owners_[action.instanceAt(action.lost)] > action.serial) ++action.lost;
  if (action.lost < action.size) return;
  action.nextReplaced = replaced_;
  replaced_ = &action;
}

uint32_t ClipMixer::takeReplaced() {
  const ClipAction* action = replaced_;
  if (!action) return 0;
  replaced_ = action->nextReplaced;
  return action->serial;
}

// `ids` starts at the range's first instance.
void ClipMixer::show(FrameId* ids, Range range) {
  const int count = range.end - range.first;
  // The padding must not count as a change.
  for (int lane = count_ - range.first; lane < count; ++lane) ids[lane] = 0;
  FrameId* shown = &ids_[range.first];
  int32_t* shownIndexes = &indexes_[range.first];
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

bool ClipMixer::covers(const ClipAction& own, int ordinal, double now) const {
  if (!own.size) return true;
  const int instance = own.instanceAt(0);
  const Row& row = *own.track->row;
  int32_t step = 0;
  for (int skipped = 0; row.program().nodes[step].group || skipped < ordinal; ++step) {
    if (!row.program().nodes[step].group) ++skipped;
  }
  const bool restores = static_cast<bool>(Clip::Params::of(row.node(step)).restores);
  bool covered = false;
  eachActionAt(instance, [&](const ClipAction& other) {
    const int place = other.placeFrom(instance);
    if (covered || place == other.size || other.instanceAt(place) != instance || !other.shows(now)) return;
    const auto showsFrame = [&](bool restoring) {
      alignas(16) FrameId ids[4];
      other.select(now, restoring, &other == &own && restores ? step : kBeforeAllSteps, place & ~3, 4, ids);
      return ids[place % 4] != kNoFrame;
    };
    // A base clip lies under all clips that restore and all later base clips; one that restores, only under
    // later ones that do.
    if (restores) {
      covered = other.serial >= own.serial && showsFrame(true);
    } else {
      covered = showsFrame(true) || (other.serial > own.serial && showsFrame(false));
    }
  });
  return covered;
}

}  // namespace tw
