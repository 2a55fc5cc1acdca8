#include "pose/troupe.hpp"

namespace tw {
namespace {

constexpr int kBatch = ObjectSlot::kBatch;

struct Timing {
  Clock clock;
  double spreadStart, lead, stretch;
};

struct Part {
  Span<double> span;
  double amounts[kMostAmounts];
};
static_assert(sizeof(Part) <= sizeof(MemberTable::Entry));
static_assert(ExactRun::kPoseStride == MemberTable::kMostColumns);

// A batch's entries from one table.
template <class T>
struct Entries {
  Entries(const MemberTable& table, int first, int count) : stride(table.get(first, count, entries)) {}
  const T& operator[](int member) const { return *reinterpret_cast<const T*>(*entries + member * stride); }

  MemberTable::Entry entries[kBatch];
  const int stride;
};

// As progressAt, for pairs of members.
void progressOf(const TimeNode& node, const Entries<Part>& parts, const double* times, int count,
                D2* progress) {
  const int pairs = (count + 1) / 2;
  const auto each = [&](auto phaseOf) {
    for (int pair = 0; pair < pairs; ++pair) {
      const Span<D2> span = paired(parts[2 * pair].span, parts[2 * pair + 1].span);
      progress[pair] = phaseOf(span, load<D2>(times + 2 * pair) - span.start);
    }
  };
  if (node.endlessYoyo) {
    each([](const Span<D2>& span, D2 time) { return yoyoPhaseAt(span.duration, time); });
  } else {
    each([&](const Span<D2>& span, D2 time) { return asTime(phasesAt(node, span, time).phase); });
  }
  if (node.ease) node.ease->apply(progress, pairs);
  for (int pair = 0; pair < pairs; ++pair) {
    const D2 start{parts[2 * pair].span.start, parts[2 * pair + 1].span.start};
    progress[pair] = select(load<D2>(times + 2 * pair) < start, D2{}, progress[pair]);
  }
}

int amountsOf(const TimeNode& node) { return node.group ? 0 : PoseKernel::of(node).amounts; }

TW_COLD uint64_t mixed(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15;
  return (hash ^ hash >> 32) + 1;
}

// All that members must share: not times, and not amounts.
TW_COLD uint64_t shapeOfProgram(Program& program) {
  if (program.shape) return program.shape;
  uint64_t hash = 0;
  for (const TimeNode& node : program.nodes) {
    hash = mixed(mixed(hash, node.kernelId), reinterpret_cast<uintptr_t>(node.ease));
    hash = mixed(hash, node.end << 3 | node.endlessYoyo << 2 | node.yoyo << 1 | (node.repeat != 0));
    for (uint32_t index = amountsOf(node); index < node.paramCount; ++index)
      hash = mixed(hash, __builtin_bit_cast(uint64_t, node.params[index].value));
  }
  return program.shape = hash;
}

}  // namespace

TW_COLD double Troupe::shapeOf(const ObjectStack& stack) {
  uint64_t hash = 0;
  size_t sections = 1;
  Channels changes = 0;
  for (const Layer* layer : stack.layers_) {
    if (!layer->track || !layer->shown || !isPlain(*layer)) return 0;
    const Clock& clock = layer->track->clock;
    Program& program = *layer->track->program;
    sections += 1 + program.nodes.size();
    if (sections > kMostSections || program.spreadIndex || clock.weight != 1 || clock.fadeStart < kInfinity)
      return 0;
    hash = mixed(hash, shapeOfProgram(program));
    changes |= program.changes;
  }
  // A member has one pose for both what it holds and what was computed.
  const bool heldApart = stack.heldDiffers_ && stack.held_.differences(stack.computed_) & (changes | kShear);
  if (stack.sheared_ || heldApart) return 0;
  return static_cast<double>(static_cast<int64_t>(hash >> 11));
}

TW_COLD Troupe* Troupe::create(int capacity) { return new Troupe(capacity); }

TW_COLD [[gnu::noinline]] Troupe::~Troupe() = default;

TW_COLD bool Troupe::admit(int member, const ObjectStack& stack, double now) {
  if (!members_.resize(capacity_)) return false;
  members_[member] = {stack.held().pose, now};
  Section* section = sections_;
  bool fits = section++->table.set(member, capacity_, &stack.restPose_, sizeof stack.restPose_);
  for (const Layer* layer : stack.layers_) {
    Program& program = *layer->track->program;
    if (member == 0) section->program.reset(&program);
    changes_ |= program.changes;
    const Spread& spread = layer->spread;
    const Timing timing{layer->track->clock, program.spreadStart, spread.lead ? *spread.lead : 0,
                        spread.stretch ? *spread.stretch : 1};
    fits &= section++->table.set(member, capacity_, &timing, sizeof timing);
    for (const TimeNode& node : program.nodes) {
      Part part;
      part.span = node;
      int index = 0;
      for (; index < amountsOf(node); ++index) part.amounts[index] = layer->amount(node.params[index], 0);
      fits &= section++->table.set(member, capacity_, &part, sizeof part.span + index * sizeof(double));
    }
  }
  return fits;
}

TW_COLD void Troupe::dismiss(int member, ObjectStack& stack) const {
  const Member& own = members_[member];
  copyChannels(own.shown, changes_, stack.computed_.pose);
  stack.held_.pose = own.shown;
  const Section* section = sections_ + 1;
  for (Layer* layer : stack.layers_) {
    // The track's own clock may have been changed since.
    layer->time =
        layer->withinActiveSpan(Entries<Timing>(section->table, member, 1)[0].clock.timeAt(own.drawnAt));
    section += 1 + section->program->nodes.size();
  }
}

void Troupe::applyLayer(const Section* layer, int first, ExactRun run, double now) const {
  const int count = run.count;
  // By section: the times that the layer's, or a group's, children see; or a step's progress.
  alignas(16) double times[kMostSections][kBatch];
  const Entries<Timing> timings(layer->table, first, count);
  for (int member = 0; member < count; ++member) {
    const auto& [clock, spreadStart, lead, stretch] = timings[member];
    times[0][member] = (clock.timeAt(now) - spreadStart + lead) / stretch;
  }
  int index = 0;
  for (const TimeNode& node : layer->program->nodes) {
    const Entries<Part> parts(layer[++index].table, first, count);
    const double* outer = times[node.parent + 1];
    double* own = times[index];
    if (node.group) {
      TimeNode group = node;
      for (int member = 0; member < count; ++member) {
        static_cast<Span<double>&>(group) = parts[member].span;
        own[member] = childTimeAt(group, outer[member] - group.start);
      }
      continue;
    }
    progressOf(node, parts, outer, count, reinterpret_cast<D2*>(own));
    run.amounts = parts[0].amounts;
    run.stride = parts.stride;
    run.progress = own;
    PoseKernel::of(node).exact(run, node.params);
  }
}

void Troupe::draw(int first, int count, ObjectSlot* slots, double now) {
  Member* members = &members_[first];
  for (int member = 0; member < count; ++member) {
    ObjectSlot& slot = slots[member];
    const bool calm =
        slot.stack != 0 && slot.flags == 0 && !differences(members[member].shown, slot.state.pose);
    slot.flags = calm ? 0 : ObjectSlot::kDisturbed;
  }
  MemberTable::Entry poses[kBatch];
  sections_->table.get(first, count, poses, true);
  Shear<double> unused;
  for (const Section* layer = sections_ + 1; layer->program; layer += 1 + layer->program->nodes.size())
    applyLayer(layer, first, {reinterpret_cast<Pose<double>*>(poses), &unused, count, nullptr, 0, nullptr},
               now);
  for (int member = 0; member < count; ++member) {
    ObjectSlot& slot = slots[member];
    if (slot.flags != 0) continue;
    Member& own = members[member];
    const auto& pose = *reinterpret_cast<const Pose<double>*>(poses[member]);
    const Channels changed = isFinite(pose) ? differences(own.shown, pose) & changes_ : 0;
    copyChannels(pose, changed, own.shown);
    own.drawnAt = now;
    copyPose(&pose, &slot.state.pose);
    slot.flags = changed;
  }
}

}  // namespace tw
