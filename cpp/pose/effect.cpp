#include "pose/effect.hpp"

namespace tw {
namespace {

// Far from the origin, so that subtracting the offset costs the linear part no precision.
constexpr double kFar = 1 << 20;
constexpr int kAtOrigin = 1, kFirstAlongAxis = 2, kFirstTurned = 5;
// The components in each of Effect::quadratic's products.
constexpr uint8_t kFirstFactor[9] = {0, 1, 2, 0, 0, 1, 0, 1, 2};
constexpr uint8_t kSecondFactor[9] = {0, 1, 2, 1, 2, 2, 3, 3, 3};

double* components(Vec3<double>& vector) { return &vector.x; }
const double* components(const Vec3<double>& vector) { return &vector.x; }

// Out of line, like the quaternion functions, to keep this file small.
[[gnu::noinline]] void addScaled(Vec3<double>& sum, const Vec3<double>& vector, double factor) {
  sum = sum + vector * factor;
}
TW_INLINE void addScaled(Vec3<F4>& sum, const Vec3<F4>& vector, F4 factor) { sum = sum + vector * factor; }
[[gnu::noinline]] Quat<F4> product(const Quat<F4>& a, const Quat<F4>& b) { return a * b; }

template <class L>
void apply(const Effect<L>& effect, Pose<L>& pose, Shear<L>& shear, bool quadratic) {
  Vec3<L> position = effect.offset;
  for (int axis = 0; axis < 3; ++axis) addScaled(position, effect.linear[axis], (&pose.position.x)[axis]);
  L* q = &pose.orientation.x;
  for (int term = 0; quadratic && term < 9; ++term) {
    addScaled(position, effect.quadratic[term], q[kFirstFactor[term]] * q[kSecondFactor[term]]);
  }
  pose.position = position;
  for (int part = 0; part < 4; ++part) {
    q[part] = select(effect.replacesOrientation != L{}, splat<L>(part == 3), q[part]);
  }
  pose.orientation = product(product(effect.before, pose.orientation), effect.after);
  pose.scale = pose.scale * effect.scaleFactor + effect.scaleOffset;
  for (int entry = 0; entry < 6; ++entry) shear.entries[entry] += effect.shear.entries[entry];
}

// With f(q) = before q after, f(i) f(1)^-1 is the x axis turned by `before`, and likewise for j and y.
TW_COLD void measureOrientation(Effect<double>& effect, const State& sample, const State* results) {
  const Quat<double> undo = inverse(results[kAtOrigin].pose.orientation);
  Vec3<double> axes[3];
  double agreement = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const Quat<double> turned = product(results[kFirstTurned + axis].pose.orientation, undo);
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
  effect.after =
      normalizedOrIdentity(product(inverse(product(effect.before, sample.pose.orientation)), result));
}

}  // namespace

TW_COLD State probe(int index) {
  State state;
  if (index == kAtOrigin) {
    state.pose.scale = {};
  } else if (index < kFirstTurned) {
    components(state.pose.position)[index - kFirstAlongAxis] = kFar;
    state.pose.scale = {kFar, kFar, kFar};
  } else {
    double* q = &state.pose.orientation.x;
    q[3] = 0;
    q[kFirstFactor[index - kFirstTurned]] = q[kSecondFactor[index - kFirstTurned]] = 1;
    state.pose.orientation = normalizedOrIdentity(state.pose.orientation);
  }
  return state;
}

TW_COLD Effect<double> effectFromProbes(const State& sample, const State* results, int count) {
  Effect<double> effect{};
  clearEffect(effect, kOrientation);
  const State& atOrigin = results[kAtOrigin];
  effect.offset = atOrigin.pose.position;
  effect.scaleOffset = atOrigin.pose.scale;
  effect.shear = atOrigin.shear;
  addScaled(effect.scaleFactor, results[kFirstAlongAxis].pose.scale, 1 / kFar);
  addScaled(effect.scaleFactor, effect.scaleOffset, -1 / kFar);
  for (int index = kFirstAlongAxis; index < (count == kMostProbes ? count : kFirstTurned); ++index) {
    Vec3<double> change = results[index].pose.position;
    addScaled(change, effect.offset, -1);
    if (index < kFirstTurned) {
      addScaled(effect.linear[index - kFirstAlongAxis], change, 1 / kFar);
      continue;
    }
    // A probe halfway between two components sees half of their product's factor, and half of each square's.
    const int term = index - kFirstTurned;
    addScaled(effect.quadratic[term], change, term < 3 ? 1 : 2);
    if (term >= 3) addScaled(effect.quadratic[term], effect.quadratic[kFirstFactor[term]], -1);
    if (term >= 3 && term < 6) addScaled(effect.quadratic[term], effect.quadratic[kSecondFactor[term]], -1);
  }
  measureOrientation(effect, sample, results);
  State predicted = sample;
  applyEffect(effect, predicted);
  addScaled(effect.offset, results[0].pose.position - predicted.pose.position, 1);
  return effect;
}

TW_COLD Effect<double> noEffect() {
  Effect<double> effect{};
  clearEffect(effect, kPosition | kOrientation | kScale);
  return effect;
}

TW_COLD void clearEffect(Effect<double>& effect, Channels channels) {
  if (channels & kPosition) {
    __builtin_memset(&effect, 0, offsetof(Effect<double>, before));
    effect.linear[0].x = effect.linear[1].y = effect.linear[2].z = 1;
  }
  if (channels & kOrientation) {
    effect.before = effect.after = {0, 0, 0, 1};
    effect.replacesOrientation = 0;
  }
  if (channels & kScale) {
    effect.scaleFactor = {1, 1, 1};
    effect.scaleOffset = {};
  }
}

[[gnu::noinline]] void applyEffect(const Effect<double>& effect, State& state) {
  apply(effect, state.pose, state.shear, true);
}

void applyEffect(const Effect<double>& effect, const Poses& block, Channels reads) {
  Effect<F4> shared;
  for (int index = 0; index < kEffectNumbers; ++index)
    (&shared.linear[0].x)[index] = splat<F4>((&effect.linear[0].x)[index]);
  for (int quad = 0; quad < block.count / 4; ++quad)
    apply(shared, block.quads()[quad], block.shearQuads()[quad], reads);
}

TW_COLD Effect<double> repeatedEffect(Effect<double> effect, double times, Channels reads) {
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

TW_COLD State undoEffect(const Effect<double>& effect, const State& result, const State& fallback) {
  State state = fallback;
  if (effect.replacesOrientation == 0) {
    state.pose.orientation =
        product(product(inverse(effect.before), result.pose.orientation), inverse(effect.after));
  }
  // What is left to explain, by the position, scale and shear, once they are taken as the fallback's.
  State shown = state;
  applyEffect(effect, shown);
  const Vec3<double> miss = result.pose.position - shown.pose.position;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3<double> normal = cross(effect.linear[(axis + 1) % 3], effect.linear[(axis + 2) % 3]);
    const double volume = dot(normal, effect.linear[axis]);
    if (abs(volume) > 1e-18) components(state.pose.position)[axis] += dot(normal, miss) / volume;
    const double factor = components(effect.scaleFactor)[axis];
    if (abs(factor) > 1e-9) {
      components(state.pose.scale)[axis] +=
          (components(result.pose.scale)[axis] - components(shown.pose.scale)[axis]) / factor;
    }
  }
  for (int entry = 0; entry < 6; ++entry)
    state.shear.entries[entry] += result.shear.entries[entry] - shown.shear.entries[entry];
  return state;
}

TW_COLD void appendChange(Effect<double>& effect, const State& from, const State& to) {
  addScaled(effect.offset, to.pose.position - from.pose.position, 1);
  if (from.differences(to) & kOrientation) {
    effect.before = normalizedOrIdentity(
        product(product(to.pose.orientation, inverse(from.pose.orientation)), effect.before));
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double was = components(from.pose.scale)[axis];
    const double now = components(to.pose.scale)[axis];
    // No factor gets anywhere from 0.
    const double ratio = was == 0 ? 1 : now / was;
    components(effect.scaleFactor)[axis] *= ratio;
    components(effect.scaleOffset)[axis] =
        components(effect.scaleOffset)[axis] * ratio + (was == 0 ? now : 0);
  }
  for (int entry = 0; entry < 6; ++entry)
    effect.shear.entries[entry] += to.shear.entries[entry] - from.shear.entries[entry];
}

Effect<double> Effects::get(int lane) const {
  if (!wide) return *reinterpret_cast<Effect<double>*>(numbers);
  Effect<double> effect;
  gatherLane(numbers, kEffectNumbers, lane, &effect.linear[0].x);
  return effect;
}

void Effects::set(int lane, const Effect<double>& effect) const {
  if (wide) return scatterLane(numbers, kEffectNumbers, lane, &effect.linear[0].x);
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
