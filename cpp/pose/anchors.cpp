// Blending a live orientation toward a goal flips when the live one passes the goal's far side. So a rotateTo
// that starts while something before it is still turning blends from an anchor instead: the orientation at
// the instant of its own start, which is worked out from the clocks, whichever frame comes to need it.
#include "pose/layer_walk.hpp"
#include "pose/pose_stack.hpp"

namespace tw {
namespace {

// `turningUntil` is when the steps so far stop turning, in the time of these siblings.
bool assign(const Row& row, PoseRowCache& cache, uint32_t first, uint32_t end, double turningUntil,
            bool dryRun) {
  bool any = false;
  for (uint32_t index = first; index < end; index = row.program().nodes[index].end) {
    const TimeNode node = row.node(index);
    if (!(node.changes & kOrientation)) continue;
    const bool overlaps = turningUntil > node.start + 1e-9;
    if (node.group) any |= assign(row, cache, index + 1, node.end, overlaps ? kInfinity : -kInfinity, dryRun);
    if (needsAnchor(node) && overlaps && !dryRun) {
      cache.playCacheOffsets[index] = cache.playCacheSize;
      cache.playCacheSize += sizeof(Anchor) / sizeof(double);
    }
    any |= needsAnchor(node) && overlaps;
    const bool replaces = node.absolute && node.total < kInfinity && progressAt(node, kInfinity) == 1;
    turningUntil = replaces ? node.start + node.total : max(turningUntil, node.start + node.total);
    if (node.pinned) turningUntil = node.start;
  }
  return any;
}

Quat<double> along(const Anchor& anchor, const Quat<double>& goal, double progress) {
  const double knee = anchor.kneeProgress;
  if (knee == 0) return slerp(anchor.start, goal, progress);
  if (progress / knee < 1) return slerp(anchor.start, anchor.knee, progress / knee);
  return slerp(anchor.knee, goal, (progress - knee) / (1 - knee));
}

}  // namespace

bool assignAnchors(const Row& row, PoseRowCache& cache) {
  assign(row, cache, 0, row.nodeCount(), kInfinity, false);
  return assign(row, cache, 0, row.nodeCount(), -kInfinity, true);
}

double LayerWalk::anchor(const TimeNode& node, int lane, double time, double progress) {
  if (has(unanchored_, lane) && node.index < unanchoredEnd_) return progress;
  const int own = lane_ + lane;
  Anchor& anchor = reinterpret_cast<Anchor*>(playCacheOf(node))[own];
  const Track& track = *layer_.track;
  const auto goal = [&] {
    double parts[4];
    for (int part = 0; part < 4; ++part) parts[part] = layer_.amount(node.params[part], own);
    return Quat<double>{parts[0], parts[1], parts[2], parts[3]};
  };
  const auto startTime = [&] { return firstStartOf(row_, node, layer_.spread().from(own)); };

  if (frame && time <= 0 && anchor.takenOnTurn != 0 && layer_.time <= startTime()) anchor.takenOnTurn = 0;
  // In a group that repeats, a step may have come and gone between two frames, and be waiting again.
  const bool missed =
      frame && time < 0 && anchor.takenOnTurn == 0 && node.parent >= 0 && layer_.time > startTime();
  if (time < 0 && !missed) return progress;
  if (frame && anchor.takenOnTurn != track.turns + 1) {
    const bool midway = anchor.takenOnTurn != 0 && anchor.lastProgress != 1;
    if (midway) anchor.knee = along(anchor, goal(), anchor.lastProgress);
    anchor.kneeProgress = midway ? anchor.lastProgress : 0;
    const Clock& clock = track.clock;
    const double start = startTime();
    const double instant = clock.speed != 0 ? clock.since + (start - clock.base) / clock.speed : frame->now;
    const State state = time == 0 && instant == frame->now
                            ? poses_.get(lane)
                            : frame->stack.stateBefore(layer_, node, layer_.first + own, instant, start);
    anchor.start = state.pose.orientation;
    anchor.takenOnTurn = track.turns + 1;
  }
  if (frame) anchor.lastProgress = progress;
  if (anchor.takenOnTurn == 0 || missed) return progress;

  const bool bends = anchor.kneeProgress != 0;
  const Quat<double> from = bends ? along(anchor, goal(), progress) : anchor.start;
  if (poses_.wide()) {
    scatterLane(&poses_.quads()[lane / 4].orientation, 4, lane % 4, &from.x);
  } else {
    static_cast<Pose<double>*>(poses_.pose)->orientation = from;
  }
  return bends ? 0 : progress;
}

}  // namespace tw
