// Run k of a node that accumulates first applies the node's end state k times. That is worked out in doubles,
// and afresh from k, so that it is as exact after a month as after a second.
#include "pose/effect.hpp"
#include "pose/layer_walk.hpp"

namespace tw {
namespace {

// A single step can skip the general method: it goes k times as far, or toward a goal, the rest of the way.
bool goesFurther(const TimeNode& node) {
  return !node.group && (node.absolute || PoseKernel::of(node).additive);
}

double progressAfter(const TimeNode& node, double runs) {
  const double once = node.eased(1);
  if (!node.absolute) return runs * once;
  return 1 - power(abs(1 - once), runs) * (once > 1 ? paritySign(runs) : 1);
}

}  // namespace

// For each lane: one more than the run that the effect is for, and the effect. The total is kept even, so
// that the next play cache is aligned.
int accumulationCacheSize(const TimeNode& node) {
  return node.accumulate && !goesFurther(node) ? 2 + kEffectNumbers : 0;
}

void LayerWalk::runOnce(const TimeNode& node, int lane, State& state) const {
  LayerWalk walk(layer_, viewOf(state), lane);
  walk.unanchored_ = 1;
  walk.unanchoredEnd_ = node.end;
  walk.runEndOfRun(node);
}

void LayerWalk::runOneByOne(const TimeNode& node, const Times& times) {
  for (int lane = 0; lane < count_; ++lane) {
    State state = poses_.get(lane);
    const auto runs = static_cast<uint64_t>(phaseAt(node, times.at(lane)).run);
    for (uint64_t run = 0; run < runs; ++run) runOnce(node, lane_ + lane, state);
    poses_.set(lane, state);
  }
}

void LayerWalk::earlierRuns(const TimeNode& node, const Times& times) {
  if (node.index >= stopAt) return;
  if (!layer_.closedForm && !traitsOf(row_, node.index, node.end).closedForm) return runOneByOne(node, times);
  double* const runsKept = goesFurther(node) ? nullptr : playCacheOf(node);
  const Effects effects{runsKept ? runsKept + layer_.count : nullptr, layer_.count > 1};
  const ChannelLanes muted = mutedLanes(node);
  if (node.end > unanchoredEnd_) unanchored_ = 0;
  unanchoredEnd_ = max(unanchoredEnd_, node.end);
  for (int lane = 0; lane < count_; ++lane) {
    const double runs = phaseAt(node, times.at(lane)).run;
    const int own = lane_ + lane;
    if (runs > 0) unanchored_ |= Lanes{1} << lane;
    if (!runsKept) {
      if (runs == 0) continue;
      const State before = poses_.get(lane);
      State state = before;
      applyStep(layer_, node, viewOf(state), own, progressAfter(node, runs));
      if (layer_.anyMuted) copyChannels(before, muted.at(lane), state);
      poses_.set(lane, state);
    } else if (runsKept[own] != runs + 1 || layer_.anyMuted) {
      const bool likeNeighbour =
          own > 0 && runsKept[own - 1] == runs + 1 && !program_.columnCount && !layer_.anyMuted;
      const auto once = [&](State& state) { runOnce(node, own, state); };
      if (likeNeighbour || runs == 0) {
        effects.set(own, likeNeighbour ? effects.get(own - 1) : noEffect());
      } else {
        effects.set(own, repeatedEffect(measureEffect(State{}, node.reads, once), runs, node.reads));
      }
      runsKept[own] = runs + 1;
    }
  }
  if (runsKept) effects.applyTo(poses_, lane_, node.reads);
}

}  // namespace tw
