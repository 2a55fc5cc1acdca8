#include "timing/chase/launch.hpp"

namespace tw {
namespace {

// The size of the list if the track has no layer there.
size_t indexOf(const LayerList& layers, const Track& track) {
  size_t index = 0;
  while (index < layers.size() && layers[index]->track.get() != &track) ++index;
  return index;
}

bool followsClock(const Layer& layer) { return layer.track && layer.shown && !layer.detached; }

bool isWhole(const Layer& layer) { return !layer.detached && !layer.anyMuted && !layer.anyCeded; }

// Puts a layer `shift` milliseconds from an instant. A chase goes there along its tangent, so that a
// difference gives its very velocity.
void moveTo(Layer& layer, double instant, double shift) {
  if (!followsClock(layer)) return;
  const Clock& clock = layer.track->clock;
  layer.latch(layer.offsets ? instant : instant + shift);
  layer.time += shift * clock.drift;
  layer.weight = clock.weightAt(instant + shift);
  if (layer.offsets) layer.offsets->lead = abs(layer.time) < kInfinity ? shift * clock.speed : 0;
}

// The velocity at the end of two steps in time, from the change over each. Where these disagree, the larger
// is taken to hold a jump, such as that of a repeat or a `set`.
double finalChange(double last, double before) {
  const double smaller = abs(last) < abs(before) ? last : before;
  return abs(last - before) < abs(smaller) ? last + (last - before) / 2 : smaller;
}

// How the velocity of some layers is measured.
enum class Method {
  kNone,
  // Only chases move. One step back along their tangents will do in doubles. The floats of a block need a
  // long step, and then one to each side, since orientations do not go straight.
  kOneStep,
  kBothSides,
  // Other plays move, and may jump.
  kTwoSteps
};

// The state of the layers beneath `end`, at an instant and, if they move, a step or two from it.
class History {
 public:
  History(Stack& stack, size_t end, Lanes lanes, const LaunchRequest& request) : stack_(stack) {
    const std::span<Layer*> layers(stack.layers().begin(), end);
    for (Layer* layer : layers) {
      moveTo(*layer, request.instant, 0);
      if (layer->lanes & lanes && followsClock(*layer)) noteMotion(*layer, request.instant);
    }
    // The shorter the step, the less likely it is to span a key, or the start or end of a run.
    if (method_ != Method::kBothSides) step_ = stack.samplesInDoubles() ? 1.0 / 128 : 0.25;
    count_ = min(1 + static_cast<int>(method_), kMostSamples);
    const double shifts[] = {0, -step_, method_ == Method::kBothSides ? step_ : -2 * step_};
    for (int sample = 0; sample < count_; ++sample) {
      if (sample > 0) {
        for (Layer* layer : layers) moveTo(*layer, request.instant, shifts[sample]);
      }
      stack.sample(end, method_ == Method::kTwoSteps ? lanes : 0, samples_[sample]);
    }
    for (Layer* layer : layers) moveTo(*layer, request.now, 0);
  }

  const LaneNumbers& state() const { return samples_[0]; }

  // Fills in the layer's offsets, and returns how long they last.
  double launch(Layer& layer, const LaunchRequest& request) {
    Offsets& offsets = *layer.offsets;
    layer.shown = true;
    const uint32_t driven = stack_.subtractGoals(layer, std::span(samples_, count_));
    const double* stretch = layer.spread().stretch;
    Settling settling(request.spring);
    double mostStretch = 0;
    offsets.movingVectors = 0;
    for (int lane = 0; lane < layer.count; ++lane) {
      if (!has(layer.lanes, layer.first + lane)) continue;
      const double ownStretch = stretch ? stretch[lane] : 1;
      mostStretch = max(mostStretch, ownStretch);
      for (int first = 0; first < offsets.numberCount; first += 3) {
        if (!(driven >> first & 7)) continue;
        Response<double> vector[3] = {};
        for (int number = first; number < first + 3; ++number) {
          if (!has(driven, number)) continue;
          Response<double>& start = vector[number - first];
          start = startAt(number * stack_.width() + layer.first + lane);
          if (request.thrown && number < 3) start.velocity = request.velocity[number];
          start.velocity *= ownStretch;
          offsets.starts[2 * number * layer.count + lane] = start.offset;
          offsets.starts[(2 * number + 1) * layer.count + lane] = start.velocity;
        }
        offsets.movingVectors |= settling.add(vector) << first / 3;
      }
    }
    const double duration = settling.milliseconds();
    offsets.path = {request.spring, duration};
    offsets.end = duration * mostStretch;
    // It shows what was shown without it, so it counts as begun: a change from outside then goes on top.
    layer.shown = offsets.end > 0;
    layer.time = 0;
    return offsets.end;
  }

 private:
  static constexpr int kMostSamples = 3;

  void noteMotion(const Layer& layer, double instant) {
    const Clock& clock = layer.track->clock;
    const bool moves = abs(layer.time) < kInfinity && (clock.speed != 0 || clock.drift != 0);
    if (instant >= clock.fadeStart || (moves && !layer.offsets)) {
      method_ = Method::kTwoSteps;
    } else if (moves) {
      method_ = max(method_, stack_.width() == 1 ? Method::kOneStep : Method::kBothSides);
      step_ = min(step_, 0.1 / (layer.offsets->path.frequency() * clock.speed));
    }
  }

  double changeInStep(int at) const {
    const auto between = [&](int from, int to) {
      return samples_[to].numbers[at] - samples_[from].numbers[at];
    };
    switch (method_) {
      case Method::kNone:
        return 0;
      case Method::kOneStep:
        return between(1, 0);
      case Method::kBothSides:
        return between(1, 2) / 2;
      default:
        return finalChange(between(1, 0), between(2, 1));
    }
  }

  Response<double> startAt(int at) const {
    const Response<double> start{samples_[0].numbers[at], changeInStep(at) / step_};
    // What has overflowed has no way back to show.
    return abs(start.offset + start.velocity) < kInfinity ? start : Response<double>{};
  }

  Stack& stack_;
  LaneNumbers samples_[kMostSamples];
  Method method_ = Method::kNone;
  int count_ = 0;
  // In milliseconds.
  double step_ = kInfinity;
};

bool isAlone(const LayerList& layers, const Layer& own) {
  if (!isWhole(own) || own.weight != 1) return false;
  for (const Layer* layer : layers) {
    if (layer == &own || layer->tier != Tier::kBase) continue;
    if (layer->reads() & own.changes() || layer->driven().inAny(own.changes())) return false;
  }
  return true;
}

}  // namespace

double launchChase(Stack& stack, const Track& track, const LaunchRequest& request) {
  const size_t index = indexOf(stack.layers(), track);
  if (index == stack.layers().size()) return 0;
  Layer& layer = *stack.layers()[index];
  auto* offsets = new Offsets;
  if (!offsets || !offsets->starts.resize(size_t{2} * stack.offsetCount() * layer.count)) {
    delete offsets;
    return kNotLaunched;
  }
  offsets->numberCount = stack.offsetCount();
  layer.offsets = offsets;
  return History(stack, index, layer.lanes, request).launch(layer, request);
}

double relaunchChase(Stack& stack, const Track& track, const LaunchRequest& request, const double* params) {
  const size_t index = indexOf(stack.layers(), track);
  if (index == stack.layers().size()) return kNotLaunched;
  Layer& layer = *stack.layers()[index];
  if (!layer.offsets || !isAlone(stack.layers(), layer)) return kNotLaunched;
  if (!track.row->allowReplacing()) return kNotLaunched;
  History history(stack, index + 1, layer.lanes, request);
  if (!stack.restart(history.state(), layer.changes())) return kNotLaunched;
  track.row->replaceParams(params);
  return history.launch(layer, request);
}

bool chaseLeads(const Stack& stack, const Track& track) {
  const LayerList& layers = stack.layers();
  size_t index = indexOf(layers, track);
  if (index == layers.size() || !isWhole(*layers[index])) return false;
  const Layer& own = *layers[index];
  for (++index; index < layers.size() && layers[index]->tier == Tier::kBase; ++index) {
    const Layer& layer = *layers[index];
    // A summary without goals holds changes from outside.
    const ChannelLanes played = layer.track ? layer.driven() : layer.goals();
    if (played.inAny(own.changes()) & own.lanes) return false;
  }
  return true;
}

}  // namespace tw
