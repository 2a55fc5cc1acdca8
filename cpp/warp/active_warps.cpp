#include "warp/active_warps.hpp"

namespace tw {
namespace {

// The params that every warp starts with; web/warps/step.ts writes them.
struct CommonParams {
  double mode, fade, waves, pins, centerX, centerY;
};

enum Mode { kFade, kNone, kPhase, kTransition };

// Keeps a wildly overshooting ease from overflowing a float.
constexpr double kWildestProgress = 1000;

class Collector final : public Walk {
 public:
  Collector(const Row& row, const Spread& spread, double weight, Buffer<ActiveWarp>& warps)
      : Walk(row, spread, 1), weight_(weight), warps_(warps) {}

  bool fits = true;

 private:
  void step(const TimeNode& node, const Times& times) override {
    const auto& common = *reinterpret_cast<const CommonParams*>(node.params);
    const double time = times.offset;
    double progress = min(kWildestProgress, max(-kWildestProgress, progressAt(node, time)));
    double weight = weight_;
    const auto mode = static_cast<int>(common.mode);
    ++steps_;
    if (mode == kTransition) {
      weight = progress = clamp01(progress) * weight;
    } else if (time < 0 || time >= node.total) {
      return;
    } else if (mode == kFade) {
      const double fade = min(common.fade < 0 ? node.duration / 4 : common.fade, node.total / 2);
      if (fade > 0) weight *= smoothStep(min(time, node.total - time) / fade);
    }
    if (weight == 0) return;
    const double turns = common.waves * (node.yoyo ? progress : phaseAt(node, time).run + progress);
    fits &=
        warps_.push({steps_ - 1, progress, weight, common.centerX, common.centerY,
                     max(0.0, 2 * (turns - floor(turns))), mode == kPhase ? 4 * progress * (1 - progress) : 1,
                     time, static_cast<const WarpKernel*>(node.kernel),
                     reinterpret_cast<const Param*>(&common + 1), static_cast<int>(common.pins)});
  }

  const double weight_;
  Buffer<ActiveWarp>& warps_;
  double steps_ = 0;
};

}  // namespace

bool collectActiveWarps(const Track& track, double now, const Spread& spread, Buffer<ActiveWarp>& warps) {
  if (track.state == TrackState::kHidden || track.state == TrackState::kCancelled) return true;
  Collector collector(*track.row, spread, track.clock.weightAt(now), warps);
  collector.run(track.clock.timeAt(now), track.skipFinite);
  return collector.fits;
}

}  // namespace tw
