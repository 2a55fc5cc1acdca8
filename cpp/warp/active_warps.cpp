#include "warp/active_warps.hpp"

#include "timing/walk.hpp"

namespace tw {
namespace {

// Keeps a wildly overshooting ease from overflowing a float.
constexpr double kWildestProgress = 1000;

// An effect's strength, which rises at the start of all its runs and falls at their end.
double fadeAt(const TimeNode& node, double time) {
  const double given = CommonWarpParams::of(node).fade;
  const double fade = min(given == kDefaultFade ? node.duration / 4 : given, node.total / 2);
  return fade > 0 ? smoothStep(min(time, node.total - time) / fade) : 1;
}

class WarpWalk final : public Walk {
 public:
  WarpWalk(const Row& row, const Spread& spread, double weight, ActiveWarp* warps)
      : Walk(row, spread, 1), weight_(weight), warps_(warps) {}

  int found() const { return found_; }

 private:
  void step(const TimeNode& node, const Times& times) override {
    const CommonWarpParams& common = CommonWarpParams::of(node);
    const auto mode = static_cast<WarpMode>(static_cast<int>(common.mode));
    const int ordinal = steps_++;
    const double time = times.offset;
    double progress = min(kWildestProgress, max(-kWildestProgress, progressAt(node, time)));
    double weight = weight_;
    if (mode == WarpMode::kTransition) {
      progress = clamp01(progress) * weight;
      weight = progress;
    } else if (time < 0 || time >= node.total) {
      return;
    } else if (mode == WarpMode::kFade) {
      weight *= fadeAt(node, time);
    }
    if (weight == 0) return;
    const double turns = common.waves * (node.yoyo ? progress : phaseAt(node, time).run + progress);
    warps_[found_++] = {
        .step = static_cast<double>(ordinal),
        .progress = progress,
        .weight = weight,
        .centerX = common.centerX,
        .centerY = common.centerY,
        .angle = max(0.0, 2 * (turns - floor(turns))),
        .opening = mode == WarpMode::kPhase ? 4 * progress * (1 - progress) : 1,
        .time = time,
        .kernel = node.kernelId,
        .params = reinterpret_cast<const Param*>(&common + 1),
        .pins = static_cast<int>(common.pins),
    };
  }

  const double weight_;
  ActiveWarp* const warps_;
  int steps_ = 0, found_ = 0;
};

}  // namespace

int collectActiveWarps(const Track& track, const WarpTiming& timing, ActiveWarp* warps) {
  if (track.state == TrackState::kHidden || track.state == TrackState::kCancelled) return 0;
  const Spread spread{.lead = &timing.lead, .stretch = &timing.stretch};
  WarpWalk walk(*track.row, spread, track.clock.weightAt(timing.now), warps);
  walk.run(track.clock.timeAt(timing.now), track.skipFinite);
  return walk.found();
}

}  // namespace tw
