#include "pose/object_stack.hpp"

#include "pose/plain_layers.hpp"
#include "timing/prefetch.hpp"

namespace tw {
namespace {

constexpr int kBatch = ObjectSlot::kBatch;

// Objects without shear share this. Steps only ever add zeros to it.
Shear<double> noShear;

// Layers of one program are mostly next to each other, so the first round tends to take them all.
void applyByProgram(PlainLayer* layers, int count) {
  while (count > 0) {
    const Program* program = &layers->row->program();
    int alike = 1;
    for (int at = 1; at < count; ++at) {
      if (&layers[at].row->program() != program) continue;
      if (at != alike) std::swap(layers[at], layers[alike]);
      ++alike;
    }
    applyPlainLayers(layers, alike);
    layers += alike;
    count -= alike;
  }
}

// A longer row is read in order, which the processor foresees by itself.
TW_INLINE int touchRow(const Row& row) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(&row);
  const size_t last = min(row.bytes(), 3 * kCacheLine) - 1;
  return bytes[0] | bytes[last / 2] | bytes[last];
}

// Evaluating an object follows a chain of pointers, and in a large scene each link is a cache miss. Following
// one link of every stack before the next lets the misses overlap. Entries may be null.
void prefetch(ObjectStack* const* stacks, int count) {
  int seen = 0;
  for (const ObjectStack* stack : std::span(stacks, count)) {
    if (stack) seen |= touch<sizeof(ObjectStack)>(stack);
  }
  const Layer* layers[kBatch];
  int found = 0;
  for (const ObjectStack* stack : std::span(stacks, count)) {
    if (!stack || !stack->layers().size()) continue;
    seen |= touch<sizeof(Layer)>(layers[found++] = stack->layers().end()[-1]);
  }
  for (const Layer* layer : std::span(layers, found)) {
    if (layer->track) seen |= touch<sizeof(Track)>(layer->track.get());
  }
  for (const Layer* layer : std::span(layers, found)) {
    if (layer->track) seen |= touchRow(*layer->track->row);
  }
  prefetched = seen;
}

}  // namespace

ObjectStack::ObjectStack() : PoseStack(1, 1) { rest_ = {&restPose_, &noShear, 1}; }

ObjectStack* ObjectStack::create(const State& state) {
  auto* stack = new ObjectStack;
  if (!stack) return nullptr;
  copyPose(&state.pose, &stack->computed_);
  const Quat<double>& orientation = state.pose.orientation;
  // Normalizing what is a unit but for rounding would gain nothing, and make the stack need its extras.
  const bool isUnit = abs(dot(orientation, orientation) - 1) < 1e-15;
  if (!isUnit) stack->computed_.orientation = normalizedOrIdentity(orientation);
  copyPose(&stack->computed_, &stack->restPose_);
  const bool sheared = differ(state.shear, noShear);
  if (isUnit && !sheared) return stack;

  if (!stack->allowExtras()) {
    stack->release();
    return nullptr;
  }
  Extras& extras = *stack->extras_;
  extras.restShear = extras.computedShear = state.shear;
  extras.held = state;
  extras.heldDiffers = !isUnit;
  stack->sheared_ = sheared;
  return stack;
}

bool ObjectStack::allowExtras() {
  if (!extras_) extras_ = new Extras;
  if (extras_) rest_.shear = &extras_->restShear;
  return extras_ != nullptr;
}

bool ObjectStack::allowShear() {
  sheared_ = allowExtras();
  return sheared_;
}

bool ObjectStack::restart(const LaneNumbers& state, Channels channels) {
  Pose<double> pose;
  copyPose(state.numbers, &pose);
  copyChannels(pose, channels, restPose_);
  return true;
}

void ObjectStack::adoptChanges(const State& read, Channels changed) {
  if (!allowExtras()) return;
  const State before = computed();
  if (!extras_->heldDiffers) extras_->held = before;
  const OutsideRules rules = outsideRules(0);
  if (rules.all()) {
    changed &= read.differencesByAxis(extras_->held);
    markStale(1);
  }
  State given = read;
  if (changed & kOrientation) given.pose.orientation = normalizedOrIdentity(read.pose.orientation);

  // The frame writes the channels that come out unlike this.
  State after = before;
  if (const Channels added = changed & ~rules.all()) {
    copyChannels(given, added, after);
    // A NaN from outside is left where it is until the channel is next written.
    if (!isFinite(after.pose) || !adopt(0, after, rules.all())) return;
    evaluateAll(viewOf(after));
    copyChannels(before, rules.all(), after);
  }
  copyChannels(read, changed & rules.all(), after);
  const Channels rebased = changed & rules.base;
  if (rebased && isFinite(given.pose) && rebase(0, given, rebased)) copyChannels(given, rebased, after);

  computed_ = after.pose;
  extras_->computedShear = after.shear;
  copyChannels(read, changed, extras_->held);
  extras_->heldDiffers = true;
}

TW_INLINE bool ObjectStack::beginFrame(ObjectSlot& slot, double now) {
  State& state = slot.state;
  const bool heldDiffers = extras_ && extras_->heldDiffers;
  Channels outside = differences(heldDiffers ? extras_->held.pose : computed_, state.pose);
  if (slot.flags != 0 && differ(heldDiffers ? extras_->held.shear : computed().shear, state.shear))
    outside |= kShear;
  if (outside) adoptChanges(state, outside);
  slot.flags = outside ? ObjectSlot::kChangedOutside : 0;
  if (!latch(now)) return false;
  copyPose(&restPose_, &state.pose);
  if (sheared_) state.shear = extras_->restShear;
  return true;
}

void ObjectStack::applyLayersAt(size_t index, const Active* objects, int count, double now) {
  PlainLayer plain[kBatch];
  int plainCount = 0;
  for (const auto& [stack, state] : std::span(objects, count)) {
    const Layer& layer = *stack->layers_[index];
    if (layer.track && layer.shown && layer.weight == 1 && !layer.anyCeded && isPlain(layer)) {
      plain[plainCount++] = {&layer, layer.track->row.get(), &state->pose, &state->shear, layer.time};
    } else {
      const Frame frame{*stack, now};
      stack->evaluate(viewOf(*state), 0, index, index + 1, &frame);
    }
  }
  applyByProgram(plain, plainCount);
  for (const auto& [layer, row, pose, shear, time] : std::span(plain, plainCount)) {
    if (layer->offsets) addOffsets(*layer, {pose, shear, 1}, 0, time);
  }
}

TW_INLINE int ObjectStack::endFrame(const State& state) {
  if (!isFinite(state.pose)) return 0;
  if (extras_) return endFrameWithExtras(state);
  const Channels changed = differences(computed_, state.pose);
  copyPose(&state.pose, &computed_);
  return changed;
}

int ObjectStack::endFrameWithExtras(const State& state) {
  Extras& extras = *extras_;
  double shear = 0;
  for (int entry = 0; sheared_ && entry < 6; ++entry) shear += abs(state.shear.entries[entry]);
  if (!(shear < kInfinity)) return 0;
  Channels changed = differences(computed_, state.pose);
  if (sheared_ && differ(extras.computedShear, state.shear)) changed |= kShear;
  if (!changed) return 0;
  copyPose(&state.pose, &computed_);
  if (changed & kShear) extras.computedShear = state.shear;
  if (extras.heldDiffers) {
    copyChannels(state, changed, extras.held);
    extras.heldDiffers =
        differences(extras.held.pose, computed_) || differ(extras.held.shear, extras.computedShear);
  }
  return changed | (shear > 1e-12 ? ObjectSlot::kHasShear : 0);
}

void ObjectStack::evaluateBatch(ObjectSlot* slots, int count, double now) {
  ObjectStack* stacks[kBatch];
  for (int at = 0; at < count; ++at) stacks[at] = lookUp(slots[at].stack);
  prefetch(stacks, count);

  Active active[kBatch];
  int activeCount = 0;
  for (int at = 0; at < count; ++at) {
    ObjectStack* stack = stacks[at];
    if (!stack) slots[at].flags = 0;
    if (stack && stack->beginFrame(slots[at], now)) {
      active[activeCount++] = {stack, &slots[at].state};
    } else {
      stacks[at] = nullptr;
    }
  }

  // Each round leaves out the objects that have no more layers.
  for (size_t index = 0; activeCount > 0; ++index) {
    int kept = 0;
    for (const Active& object : std::span(active, activeCount)) {
      if (index < object.stack->layers_.size()) active[kept++] = object;
    }
    activeCount = kept;
    applyLayersAt(index, active, activeCount, now);
  }

  for (int at = 0; at < count; ++at) {
    if (stacks[at]) slots[at].flags += stacks[at]->endFrame(slots[at].state);
  }
}

}  // namespace tw
