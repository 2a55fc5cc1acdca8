#include "pose/aim_turns.hpp"

#include "pose/layer_walk.hpp"

namespace tw {
namespace {

constexpr Quat<double> kNoTurn{0, 0, 0, 1};
// An orientation about an axis that no step is likely to share.
constexpr Quat<double> kSample{0.2, 0.4, 0.5, 0.7416198487095663};

bool turnsRelatively(const ProgramNode& node) {
  return !node.group && !node.goal && node.changes & kOrientation;
}

class TurnFinder final : public Walk {
 public:
  TurnFinder(const Layer& layer, int lane, uint32_t first)
      : Walk(*layer.track->row, layer.spread().from(lane), 1), layer_(layer), lane_(lane), first_(first) {}

  Quat<double> turn = kNoTurn;

 private:
  // A turn in the parent's space multiplies an orientation from the left, and a local one from the right.
  void step(const TimeNode& node, const Times& times) override {
    if (node.index < first_ || !turnsRelatively(node)) return;
    const double progress = progressAt(node, times.offset);
    const Quat<double> own = apply(node, progress, kNoTurn);
    const Quat<double> turned = apply(node, progress, kSample);
    if (dot(turned, own * kSample) > dot(turned, kSample * own)) turn = own * turn;
  }

  void earlierRuns(const TimeNode& node, const Times& times) override {
    if (node.index < first_) return;
    TurnFinder once(layer_, lane_, first_);
    once.runEndOfRun(node);
    turn = slerp(kNoTurn, once.turn, phaseAt(node, times.offset).run) * turn;
  }

  bool standIn(const Section& section, SectionState /*state*/) override {
    return section.end <= first_ || !(section.changes & kOrientation);
  }

  Quat<double> apply(const TimeNode& node, double progress, const Quat<double>& orientation) const {
    State state;
    state.pose.orientation = orientation;
    applyStep(layer_, node, viewOf(state), lane_, progress);
    return state.pose.orientation;
  }

  const Layer& layer_;
  const int lane_;
  const uint32_t first_;
};

Quat<double> turnOfLayer(const Layer& layer, int lane, double time, double weight) {
  if (!layer.shown || !has(layer.driven().inAny(kOrientation), lane)) return kNoTurn;
  if (layer.track) return slerp(kNoTurn, parentSpaceTurn(layer, lane - layer.first, 0, time), weight);
  // Only `freeze` keeps a goal's share apart from the turn in the parent's space.
  if (has(layer.goals().inAny(kOrientation), lane) && !layer.nearLiveInputs) return kNoTurn;
  return Effects{layer.playCache.data(), layer.count > 1}.get(lane).before;
}

}  // namespace

Quat<double> (*const volatile kTurnOfLayer)(const Layer&, int, double, double) = turnOfLayer;

uint32_t relativeTurnsEnd(const Program& program) {
  uint32_t end = program.hasRelative ? program.nodes.size() : 0;
  while (end > 0 && !turnsRelatively(program.nodes[end - 1])) --end;
  return end;
}

Quat<double> parentSpaceTurn(const Layer& layer, int lane, uint32_t first, double time) {
  TurnFinder finder(layer, lane, first);
  finder.run(time, layer.skipFinite);
  return finder.turn;
}

}  // namespace tw
