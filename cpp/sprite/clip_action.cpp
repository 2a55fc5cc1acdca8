#include "sprite/clip_action.hpp"

namespace tw {
namespace {

// Fewer instances gain nothing from a SteadyLoop, and doubles are finer.
constexpr int kLeastCrowd = 16;

// Copies a run and moves past it. The padding repeats the last number, so that it widens no bound.
template <class T>
bool takeRun(const double*& numbers, int size, Buffer<T>& run) {
  if (!run.resize(wholeQuads(size))) return false;
  for (int place = 0; place < wholeQuads(size); ++place)
    run[place] = static_cast<T>(numbers[min(place, size - 1)]);
  numbers += size;
  return true;
}

}  // namespace

ClipAction* ClipAction::create(Track& track, int size, bool all, const double* numbers) {
  auto* action = new ClipAction;
  if (!action) return nullptr;
  action->track.reset(&track);
  action->size = size;
  action->surveyClips();
  if (action->before.resize(size) && action->readInstances(all, numbers)) return action;
  action->release();
  return nullptr;
}

bool ClipAction::readInstances(bool all, const double* numbers) {
  if (!all && !takeRun(numbers, size, only_)) return false;
  if (track->staggered && !takeRun(numbers, size, leads_)) return false;
  if (track->stretched && !takeRun(numbers, size, stretches_)) return false;
  // A lead is minus the stagger.
  for (double& lead : leads_) lead = -lead;
  spread_ = {leads_.data(), stretches_.data(), kInfinity, -kInfinity};
  const TimeNode first = track->row->node(0);
  const bool mayLoop = size >= kLeastCrowd && !first.group;
  if (mayLoop && !phases.resize(wholeQuads(size))) return false;
  for (int place = 0; place < wholeQuads(size); ++place) {
    const double lead = spread_.lead ? spread_.lead[place] : 0;
    spread_.leastLead = min(spread_.leastLead, lead);
    spread_.mostLead = max(spread_.mostLead, lead);
    if (mayLoop) phases[place] = fixedPhase(first, lead);
  }
  return true;
}

void ClipAction::surveyClips() {
  const Row& row = *track->row;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    const TimeNode node = row.node(index);
    if (node.group) continue;
    const Clip::Params& clip = Clip::Params::of(node);
    if (clip.restores) {
      hasRestoring = true;
      continue;
    }
    hasBase = true;
    const double start = firstStartOf(row, node, {});
    firstStart = min(firstStart, start);
    if (start > 0) continue;
    // A run's first position is `apex` away from the last index.
    home = static_cast<FrameId>(clip.firstId + clip.lastIndex - clip.apex);
    homeNode_ = index;
  }
}

int ClipAction::placeFrom(int instance) const {
  if (!only_.size()) return min(instance, size);
  int low = 0;
  for (int high = size; low < high;) {
    const int middle = (low + high) / 2;
    if (only_[middle] < instance) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

bool ClipAction::shows(double now) const {
  return (track->state == TrackState::kLive || track->state == TrackState::kFrozen) &&
         track->clock.weightAt(now) >= 0.5;
}

bool ClipAction::hasReturned(int place, double now) const {
  // The first node is in no group.
  if (homeNode_ == 0) return false;
  const Row& row = *track->row;
  return track->clock.timeAt(now) > firstStartOf(row, row.node(homeNode_), spread_.from(place));
}

SteadyLoop ClipAction::loopAt(double now) const {
  if (!phases.size() || !shows(now) || track->skipFinite) return {};
  return steadyLoopOf(*track->row, spread_, track->clock.timeAt(now));
}

void ClipAction::select(double now, bool restoring, int32_t after, int first, int count, FrameId* ids) const {
  const ClipFilter filter{.restoring = restoring, .skipFinite = track->skipFinite, .after = after};
  selectFrames(*track->row, spread_.from(first), track->clock.timeAt(now), filter, count, ids);
}

}  // namespace tw
