#include "pose/effect.hpp"

namespace tw {
namespace {

// Far from the origin, so that subtracting the offset costs the linear part no precision.
constexpr double kFar = 1 << 20;
// Where each kind of probe starts; see `probe`.
constexpr int kAtOrigin = 1, kFirstAlongAxis = 2, kFirstTurned = 5;
// The components in each of Effect::quadratic's products.
constexpr uint8_t kFirstFactor[9] = {0, 1, 2, 0, 0, 1, 0, 1, 2};
constexpr uint8_t kSecondFactor[9] = {0, 1, 2, 1, 2, 2, 3, 3, 3};

template <class L>
void apply(const Effect<L>& effect, Pose<L>& pose, Shear<L>& shear, Channels reads) {
  const bool quadratic = reads & kOrientation;
  Vec3<L> position = effect.offset;
  for (int axis = 0; axis < 3; ++axis) position += effect.linear[axis] * pose.position[axis];
  Quat<L> q = pose.orientation;
  for (int term = 0; quadratic && term < 9; ++term)
    position += effect.quadratic[term] * (q[kFirstFactor[term]] * q[kSecondFactor[term]]);
  pose.position = position;
  const auto replaces = effect.replacesOrientation != L{};
  q = {select(replaces, L{}, q.x), select(replaces, L{}, q.y), select(replaces, L{}, q.z),
       select(replaces, splat<L>(1), q.w)};
  pose.orientation = effect.before * q * effect.after;
  pose.scale = pose.scale * effect.scaleFactor + effect.scaleOffset;
  for (int entry = 0; entry < 6; ++entry) shear.entries[entry] += effect.shear.entries[entry];
}

// With f(q) = before q after, f(i) f(1)^-1 is the x axis turned by `before`, and likewise for j and y.
void measureOrientation(Effect<double>& effect, const State& sample, const State* results) {
  const Quat<double> undo = inverse(results[kAtOrigin].pose.orientation);
  Vec3<double> axes[3];
  double agreement = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const Quat<double> turned = results[kFirstTurned + axis].pose.orientation * undo;
    axes[axis] = {turned.x, turned.y, turned.z};
    agreement = min(agreement, abs(turned.w));
  }
  axes[2] = cross(axes[0], axes[1]);
  const Quat<double>& result = results[0].pose.orientation;
  if (agreement > 0.9999) {
    effect.replacesOrientation = 1;
    effect.before = result;
    return;
  }
  effect.before = rotationTo(axes);
  effect.after = normalizedOrIdentity(inverse(effect.before * sample.pose.orientation) * result);
}

}  // namespace

State probe(int index) {
  State state;
  if (index == kAtOrigin) {
    state.pose.scale = {};
  } else if (index < kFirstTurned) {
    state.pose.position[index - kFirstAlongAxis] = kFar;
    state.pose.scale = {kFar, kFar, kFar};
  } else {
    Quat<double> q{};
    q[kFirstFactor[index - kFirstTurned]] = q[kSecondFactor[index - kFirstTurned]] = 1;
    state.pose.orientation = normalized(q);
  }
  return state;
}

Effect<double> effectFromProbes(const State& sample, const State* results, int count) {
  Effect<double> effect{};
  clearEffect(effect, kOrientation);
  const State& atOrigin = results[kAtOrigin];
  effect.offset = atOrigin.pose.position;
  effect.scaleOffset = atOrigin.pose.scale;
  effect.shear = atOrigin.shear;
  effect.scaleFactor = (results[kFirstAlongAxis].pose.scale - effect.scaleOffset) * (1 / kFar);
  const auto changeAt = [&](int index) { return results[index].pose.position - effect.offset; };
  for (int axis = 0; axis < 3; ++axis) effect.linear[axis] = changeAt(kFirstAlongAxis + axis) * (1 / kFar);
  for (int term = 0; count == kMostProbes && term < 9; ++term) {
    Vec3<double> factor = changeAt(kFirstTurned + term);
    // A probe halfway between two components sees half of their product's factor, and half of each square's.
    // The square of w has no term of its own.
    if (term >= 3) factor = factor * 2.0 - effect.quadratic[kFirstFactor[term]];
    if (term >= 3 && term < 6) factor -= effect.quadratic[kSecondFactor[term]];
    effect.quadratic[term] = factor;
  }
  measureOrientation(effect, sample, results);
  State predicted = sample;
  applyEffect(effect, predicted);
  effect.offset += results[0].pose.position - predicted.pose.position;
  return effect;
}

Effect<double> noEffect() {
  Effect<double> effect{};
  clearEffect(effect, kPosition | kOrientation | kScale);
  return effect;
}

void clearEffect(Effect<double>& effect, Channels channels) {
  for (int axis = 0; axis < 3; ++axis) {
    if (channels & kPositionX << axis) {
      for (int column = 0; column < 3; ++column) effect.linear[column][axis] = column == axis ? 1 : 0;
      effect.offset[axis] = 0;
      for (Vec3<double>& factor : effect.quadratic) factor[axis] = 0;
    }
    if (channels & kScaleX << axis) {
      effect.scaleFactor[axis] = 1;
      effect.scaleOffset[axis] = 0;
    }
  }
  if (channels & kOrientation) {
    effect.before = effect.after = {0, 0, 0, 1};
    effect.replacesOrientation = 0;
  }
  if (channels & kShear) effect.shear = {};
}

void applyEffect(const Effect<double>& effect, State& state) {
  apply(effect, state.pose, state.shear, kOrientation);
}

void applyEffect(const Effect<double>& effect, const Poses& poses, Channels reads) {
  if (!poses.wide())
    return apply(effect, *static_cast<Pose<double>*>(poses.pose), *static_cast<Shear<double>*>(poses.shear),
                 reads);
  Effect<F4> shared;
  for (int index = 0; index < kEffectNumbers; ++index)
    fieldsOf<F4>(shared)[index] = splat<F4>(fieldsOf<double>(effect)[index]);
  for (int quad = 0; quad < poses.count / 4; ++quad)
    apply(shared, poses.quads()[quad], poses.shearQuads()[quad], reads);
}

Effect<double> repeatedEffect(Effect<double> effect, double times, Channels reads) {
  Effect<double> result = noEffect();
  const auto append = [&](Effect<double>& first) {
    first = measureEffect(State{}, reads, [&](State& state) {
      applyEffect(first, state);
      applyEffect(effect, state);
    });
  };
  while (times >= 1) {
    const double half = floor(times / 2);
    if (times != 2 * half) append(result);
    if (half >= 1) append(effect);
    times = half;
  }
  return result;
}

State undoEffect(const Effect<double>& effect, const State& result, const State& fallback) {
  State state = fallback;
  if (effect.replacesOrientation == 0) {
    state.pose.orientation = inverse(effect.before) * result.pose.orientation * inverse(effect.after);
  }
  // What is left to explain, by the position, scale and shear, once they are taken as the fallback's.
  State shown = state;
  applyEffect(effect, shown);
  const Vec3<double> miss = result.pose.position - shown.pose.position;
  // An axis that is erased, as by a goal for some axes, must not keep the others from being undone.
  Vec3<double> columns[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int axis = 0; axis < 3; ++axis) {
    if (length(effect.linear[axis]) > 1e-9) columns[axis] = effect.linear[axis];
  }
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3<double> normal = cross(columns[(axis + 1) % 3], columns[(axis + 2) % 3]);
    const double volume = length(effect.linear[axis]) > 1e-9 ? dot(normal, columns[axis]) : 0;
    if (abs(volume) > 1e-18) state.pose.position[axis] += dot(normal, miss) / volume;
    const double factor = effect.scaleFactor[axis];
    if (abs(factor) > 1e-9) {
      state.pose.scale[axis] += (result.pose.scale[axis] - shown.pose.scale[axis]) / factor;
    }
  }
  for (int entry = 0; entry < 6; ++entry)
    state.shear.entries[entry] += result.shear.entries[entry] - shown.shear.entries[entry];
  return state;
}

void appendChange(Effect<double>& effect, const State& from, const State& to) {
  effect.offset += to.pose.position - from.pose.position;
  if (from.differences(to) & kOrientation) {
    effect.before =
        normalizedOrIdentity(to.pose.orientation * inverse(from.pose.orientation) * effect.before);
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double was = from.pose.scale[axis];
    const double now = to.pose.scale[axis];
    // No factor gets anywhere from 0.
    const double ratio = was == 0 ? 1 : now / was;
    effect.scaleFactor[axis] *= ratio;
    effect.scaleOffset[axis] = effect.scaleOffset[axis] * ratio + (was == 0 ? now : 0);
  }
  for (int entry = 0; entry < 6; ++entry)
    effect.shear.entries[entry] += to.shear.entries[entry] - from.shear.entries[entry];
}

Effect<double> Effects::get(int lane) const {
  if (!wide) return *reinterpret_cast<Effect<double>*>(numbers);
  Effect<double> effect;
  gatherLane(numbers, kEffectNumbers, lane, fieldsOf<double>(effect));
  return effect;
}

void Effects::set(int lane, const Effect<double>& effect) const {
  if (wide) return scatterLane(numbers, kEffectNumbers, lane, fieldsOf<double>(effect));
  *reinterpret_cast<Effect<double>*>(numbers) = effect;
}

void Effects::applyTo(const Poses& poses, int lane, Channels reads) const {
  if (!poses.wide()) {
    State state = poses.get(0);
    applyEffect(get(lane), state);
    return poses.set(0, state);
  }
  const auto* effects = reinterpret_cast<Effect<F4>*>(numbers);
  for (int quad = 0; quad < poses.count / 4; ++quad) {
    apply(effects[quad], poses.quads()[quad], poses.shearQuads()[quad], reads);
  }
}

}  // namespace tw
