#include "pose/aim.hpp"

#include "pose/aim_math.hpp"
#include "pose/aim_turns.hpp"
#include "pose/steps/list.hpp"

namespace tw {
namespace {

constexpr uint32_t kAllNodes = UINT32_MAX;
// For a position that itself depends on the aim.
constexpr int kMostRounds = 32;

bool anyLane(bool mask) { return mask; }
bool anyLane(I4 mask) { return laneBits(mask); }

template <class L>
TW_INLINE L distanceSquared(Quat<L> a, Quat<L> b) {
  const Quat<L> gap{a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
  return dot(gap, gap);
}

}  // namespace

// Aims one layer of a stack.
class Aimer {
 public:
  static bool aim(PoseStack& stack, const Track& track, const AimRequest& request, const Sight* sights) {
    for (size_t index = 0; index < stack.layers_.size(); ++index) {
      const Layer& layer = *stack.layers_[index];
      if (layer.track.get() == &track && layer.shown && !layer.detached)
        return Aimer(stack, index, request, sights).run();
    }
    return false;
  }

 private:
  Aimer(PoseStack& stack, size_t index, const AimRequest& request, const Sight* sights)
      : stack_(stack),
        index_(index),
        layer_(*stack.layers_[index]),
        request_(request),
        sights_(sights),
        parent_(request.parent) {
    const Program& program = layer_.track->program();
    double ordinal = 0;
    for (uint32_t node = 0; node < program.nodes.size() && count_ < request.count; ++node) {
      const bool looks = program.nodes[node].kernelId == PoseKernels::idOf<LookAt>();
      if (looks && ordinal++ >= request.first) nodes_[count_++] = node;
    }
    ownTurnsEnd_ = relativeTurnsEnd(program);
    for (baseEnd_ = 0; baseEnd_ < stack.layers_.size(); ++baseEnd_) {
      const Layer& other = *stack.layers_[baseEnd_];
      if (other.tier != Tier::kBase) break;
      reads_ |= other.reads();
      if (baseEnd_ >= index) steered_ |= (other.reads() & kOrientation) != 0;
      if (baseEnd_ > index && other.changes() & kOrientation)
        turnedAbove_ |= !other.track || relativeTurnsEnd(other.track->program());
    }
    const Clock& clock = layer_.track->clock;
    endedEarlier_ =
        !layer_.track->persists && clock.endsAt < request.now && abs(clock.finalTime) == kInfinity;
  }

  bool run() {
    // A local translate after a lookAt moves along the aim. Starting from before it keeps the answer from
    // depending on the last frame's.
    for (int step = 0; steered_ && step < count_; ++step) {
      evaluate(nodes_[step]);
      aimStep(step);
    }
    for (int round = 0; round == 0 || (steered_ && !settled_ && round < kMostRounds); ++round) {
      settled_ = true;
      evaluate(kAllNodes);
      for (int step = 0; step < count_; ++step) aimStep(step);
    }
    if (changed_) stack_.markStale(layer_.lanes);
    return changed_;
  }

  // A play that ended since the last frame keeps the aim of that instant, whatever the frame rate.
  double timeOf(const Layer& layer) const {
    const bool follows = endedEarlier_ && layer.track && !layer.detached;
    return follows ? layer.track->clock.timeAt(layer_.track->clock.endsAt) : layer.time;
  }

  double weightOf(const Layer& layer) const {
    const bool follows = endedEarlier_ && layer.track && !layer.detached;
    return follows ? layer.track->clock.weightAt(layer_.track->clock.endsAt) : layer.weight;
  }

  // Those of the layer's own lanes.
  Poses ownPoses() {
    return {poses_.poses + layer_.first / 4, poses_.shears + layer_.first / 4, layer_.count};
  }

  uint32_t columnOf(int step) const { return layer_.track->row->node(nodes_[step]).params->column(); }

  bool neverAimed() const {
    double size = 0;
    for (int part = 0; part < 4; ++part) size += abs(layer_.numbers()->amount(columnOf(0) + part, 0));
    return size == 0;
  }

  // Finds the poses beneath the overlays, or those just before one of the layer's nodes. Mostly only the
  // positions matter.
  void evaluate(uint32_t stopAt) {
    const Channels wanted = reads_ & kOrientation || neverAimed() ? kAllChannels : Channels{kPosition};
    stack_.loadRest(poses_);
    for (size_t index = 0; index < baseEnd_; ++index) {
      Layer& layer = *stack_.layers_[index];
      if (index == index_ && stopAt != kAllNodes) {
        LayerWalk walk(layer, ownPoses(), 0);
        walk.stopAt = stopAt;
        return walk.run(timeOf(layer), layer.skipFinite);
      }
      if (layer.changes() & wanted)
        stack_.applyLayer(layer, poses_.view(stack_.width_), 0, timeOf(layer), weightOf(layer), nullptr);
    }
  }

  // How the steps after a node, beneath the overlays, turn one of the layer's lanes in its parent's space.
  Quat<double> turnAfter(uint32_t node, int lane) const {
    Quat<double> turn = parentSpaceTurn(layer_, lane, node + 1, timeOf(layer_));
    lane += layer_.first;
    for (size_t index = index_ + 1; index < baseEnd_; ++index) {
      const Layer& layer = *stack_.layers_[index];
      turn = kTurnOfLayer(layer, lane, timeOf(layer), weightOf(layer)) * turn;
    }
    return turn;
  }

  void aimStep(int step) {
    const bool turned = turnedAbove_ || ownTurnsEnd_ > nodes_[step];
    const uint32_t column = columnOf(step);
    InstanceNumbers& numbers = *layer_.numbers();
    if (stack_.width_ == 1) {
      const Quat<double> turn = turned ? turnAfter(nodes_[step], 0) : Quat<double>{};
      return aimLanes(sights_[step], turned ? &turn : nullptr, numbers.exactColumns + column);
    }
    Quat<F4> turns[kBlockQuads];
    for (int lane = 0; turned && lane < layer_.count; ++lane) {
      const Quat<double> turn = turnAfter(nodes_[step], lane);
      scatterLane(turns, 4, lane, &turn.x);
    }
    aimLanes(sights_[step], turned ? turns : nullptr, reinterpret_cast<F4*>(numbers.floatColumns) + column);
    for (uint32_t part = column; numbers.exactColumns && part < column + 4; ++part) {
      for (int lane = 0; lane < layer_.count; ++lane)
        numbers.exactColumns[part * layer_.count + lane] =
            numbers.floatColumns[numbers.floatIndex(part, lane)];
    }
  }

  // `turns` may be null. `goals` are the step's columns for the first quad, or for the only instance.
  template <class L>
  void aimLanes(const Sight& sight, const Quat<L>* turns, L* goals) {
    const Vec3<double> worldUp = parent_.direction(sight.up);
    const Vec3<L> up = splat<L>(worldUp * (1 / length(worldUp)));
    const Vec3<L> subject = splat<L>(parent_.point(sight.subject));
    const L nearest =
        splat<L>(max(length(sight.subject), length(parent_.point(sight.subject)))) * kAimNoise<L>;
    const Vec3<L> axes[] = {splat<L>(parent_.columns[0]), splat<L>(parent_.columns[1]),
                            splat<L>(parent_.columns[2])};
    const Quat<L> front = splat<L>(request_.front);
    const auto* poses = static_cast<const Pose<L>*>(ownPoses().pose);
    const uint32_t stride = layer_.numbers()->columnCount;
    for (int quad = 0; quad < (layer_.count + 3) / 4; ++quad, goals += stride) {
      const Quat<L> old{goals[0], goals[1], goals[2], goals[3]};
      const auto fresh = dot(old, old) == L{};
      const Quat<L> last = choose(fresh, poses[quad].orientation, turns ? turns[quad] * old : old);
      const Vec3<L>& position = poses[quad].position;
      const Vec3<L> way = subject - (axes[0] * position.x + axes[1] * position.y + axes[2] * position.z);
      const L distance = length(way);
      // At its own position, or toward a subject that is not finite, it stays as it was.
      const auto sees = (distance > nearest) & (distance < splat<L>(kInfinity));
      const Vec3<L> ahead = way * (Scalar<L>(1) / distance);
      Quat<L> goal = choose(sees, facing(ahead, up, last * inverse(front)) * front, last);
      if (turns) goal = inverse(turns[quad]) * goal;
      // Working from the last goal must not let rounding move a looker that is at rest.
      const L change = distanceSquared(goal, old);
      const Vec3<L> level = cross(up, ahead);
      const auto determined = sees & (dot(level, level) > kAimNoise<L> * kAimNoise<L>);
      const auto moved = change > kAimNoise<L> * kAimNoise<L>;
      const auto takes = (determined & (change > L{})) | moved;
      changed_ |= anyLane(takes != 0);
      settled_ &= !anyLane(moved);
      goal = choose(takes, goal, old);
      for (int part = 0; part < 4; ++part) goals[part] = goal[part];
    }
  }

  PoseStack& stack_;
  const size_t index_;
  Layer& layer_;
  const AimRequest& request_;
  const Sight* const sights_;
  const ParentAxes parent_;
  // The lookAt steps at hand.
  uint32_t nodes_[AimRequest::kMostSights];
  int count_ = 0;
  size_t baseEnd_;
  Channels reads_ = 0;
  uint32_t ownTurnsEnd_;
  // A later layer has relative turns; this or a later one moves along its own axes.
  bool turnedAbove_ = false, steered_ = false;
  bool endedEarlier_;
  // A goal has changed at all; none has changed much in this round.
  bool changed_ = false, settled_ = true;
  PoseBlock poses_;
};

bool aimLayer(PoseStack& stack, const Track& track, const AimRequest& request, const Sight* sights) {
  return Aimer::aim(stack, track, request, sights);
}

}  // namespace tw
