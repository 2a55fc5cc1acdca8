// Writes what each instance has of its own, where a BlockPlan says that it lies.
#include "gpu/plan.hpp"
#include "pose/matrix_block.hpp"
#include "value/value_state.hpp"

namespace tw {
namespace {

// Rounding must not leave an instance at the end of one run when it is exactly at the start of the next, so
// each is put this many units ahead. A stretched rate is partly a float, and rounds more.
constexpr uint32_t kCycleSlack = 4, kStretchedCycleSlack = 128;

// By then, every step that will ever start has started.
constexpr double kLateTime = 1e15;

// One word of every lane.
class Words {
 public:
  Words(const BlockPlan& plan, uint32_t* words)
      : words_(words), stride_(plan.wordCount), lanes_(plan.laneCount) {}

  // `valueOf` gives a lane's number. A double is stored as a float.
  template <class ValueOf>
  TW_INLINE void fill(int at, ValueOf valueOf) const {
    uint32_t* word = words_ + at;
    for (int lane = 0; lane < lanes_; ++lane, word += stride_) {
      if constexpr (std::is_integral_v<decltype(valueOf(0))>) {
        *word = valueOf(lane);
      } else {
        *word = __builtin_bit_cast(uint32_t, static_cast<float>(valueOf(lane)));
      }
    }
  }

  // Copies `count` fields from `first` on, out of structs of `fields` F4s. Returns the place after them.
  int copyQuads(int at, const void* quads, int fields, int first, int count) const {
    for (int field = first; field < first + count; ++field) {
      const float* own = static_cast<const float*>(quads) + 4 * field;
      fill(at++, [&](int lane) { return own[(lane & ~3) * fields + (lane & 3)]; });
    }
    return at;
  }

  // Copies `count` rows of doubles, `stride` apart.
  void copyRows(int at, const double* rows, int stride, int count) const {
    for (int row = 0; row < count; ++row) fill(at + row, [&](int lane) { return rows[row * stride + lane]; });
  }

 private:
  uint32_t* const words_;
  const int stride_, lanes_;
};

void packRest(const BlockPlan& plan, const Stack& stack, BlockKind kind, const Words& words) {
  if (kind == BlockKind::kColors) {
    LaneNumbers rest;
    stack.sample(0, 0, rest);
    return words.copyRows(0, rest.numbers, kBlockLanes, 3);
  }
  PoseBlock rest;
  static_cast<const MatrixBlock&>(stack).loadRest(rest);
  const int at = words.copyQuads(0, rest.poses, 10, 0, 10);
  if (plan.sheared) words.copyQuads(at, rest.shears, 6, 0, 6);
}

void packEffect(const PlanLayer& own, BlockKind kind, const Words& words) {
  const double* effects = own.layer->playCache.data();
  int at = own.effectAt;
  if (kind == BlockKind::kColors) return words.copyRows(at, effects, kBlockLanes, 4);
  const auto copy = [&](size_t from, size_t to) {
    at = words.copyQuads(at, effects, kEffectNumbers, from / sizeof(double), (to - from) / sizeof(double));
  };
  using Whole = Effect<double>;
  if (own.changes & kPosition)
    copy(0, own.reads & kOrientation ? offsetof(Whole, before) : offsetof(Whole, quadratic));
  if (own.changes & kOrientation) copy(offsetof(Whole, before), offsetof(Whole, scaleFactor));
  if (own.changes & kScale) copy(offsetof(Whole, scaleFactor), offsetof(Whole, shear));
  if (own.changes & kShear) copy(offsetof(Whole, shear), sizeof(Whole));
}

void packOffsets(const PlanLayer& own, BlockKind kind, const Words& words) {
  const Offsets& offsets = *own.layer->offsets;
  int at = own.offsetsAt;
  for (const double shared : {offsets.path.end(), offsets.path.left().offset, offsets.path.left().velocity})
    words.fill(at++, [&](int /*lane*/) { return shared; });
  const int count = own.layer->count;
  for (int vector = 0; vector < 3; ++vector) {
    if (!has(offsetVectors(kind, own.changes), vector)) continue;
    const double* starts = offsets.starts.data() + 6 * vector * count;
    words.copyRows(at, starts, 2 * count, 3);
    words.copyRows(at + 3, starts + count, 2 * count, 3);
    at += 6;
  }
}

void packCycles(const PlanLayer& own, const PlanNode& node, const Words& words) {
  const Spread& spread = own.layer->spread();
  const double cycle = cycleOf(node.span);
  if (!spread.stretch)
    return words.fill(node.cycleAt,
                      [&](int lane) { return cycleUnits(spread.lead[lane] / cycle) + kCycleSlack; });
  words.fill(node.cycleAt, [&](int lane) {
    return cycleUnits((spread.from(lane).timeOfFirst(own.epoch) - node.span.start) / cycle) +
           kStretchedCycleSlack;
  });
  const auto rateOf = [&](int lane) { return 1 / (spread.stretch[lane] * cycle); };
  words.fill(node.cycleAt + 1, [&](int lane) { return cycleUnits(rateOf(lane)); });
  words.fill(node.cycleAt + 2,
             [&](int lane) { return rateOf(lane) * 0x1p32 - floor(rateOf(lane) * 0x1p32); });
}

void packAnchors(const PlanLayer& own, int at, const Anchor* anchors, const Words& words) {
  for (int part = 0; part < 4; ++part) {
    words.fill(at + part,
               [&](int lane) { return anchors[lane].takenOnTurn ? anchors[lane].start[part] : 0; });
    if (own.bends) words.fill(at + 4 + part, [&](int lane) { return anchors[lane].knee[part]; });
  }
  if (own.bends) words.fill(at + 8, [&](int lane) { return anchors[lane].kneeProgress; });
}

void packLayer(const BlockPlan& plan, const PlanLayer& own, BlockKind kind, const Words& words) {
  const Layer& layer = *own.layer;
  if (!layer.track) return packEffect(own, kind, words);
  const Spread& spread = layer.spread();
  if (spread.lead) {
    words.fill(own.leadAt, [&](int lane) { return static_cast<int32_t>(floor(spread.lead[lane])); });
    words.fill(own.leadAt + 1, [&](int lane) { return spread.lead[lane] - floor(spread.lead[lane]); });
  }
  if (spread.stretch) words.fill(own.rateAt, [&](int lane) { return 1 / spread.stretch[lane]; });
  words.copyQuads(own.columnsAt, layer.floatColumns(), own.columnCount, 0, own.columnCount);
  if (layer.offsets) packOffsets(own, kind, words);
  for (int index = own.firstNode; index < own.endNode; ++index) {
    const PlanNode& node = plan.nodes[index];
    if (node.cycleAt >= 0) packCycles(own, node, words);
    if (node.anchorAt >= 0)
      packAnchors(own, node.anchorAt, anchorsOf(layer, layer.track->row->node(index - own.firstNode)), words);
  }
}

// While it lives, the layers have all the anchors that they will take if no clock changes.
class AnchorsAhead {
 public:
  AnchorsAhead() = default;
  AnchorsAhead(const AnchorsAhead&) = delete;
  AnchorsAhead& operator=(const AnchorsAhead&) = delete;
  ~AnchorsAhead() {
    for (int index = 0; index < count_; ++index)
      __builtin_memcpy(layers_[index]->playCache.data(), saved_[index].data(),
                       saved_[index].size() * sizeof(double));
  }

  // False if memory runs out.
  bool take(Layer& layer, const Frame& frame) {
    if (!layer.track || layer.detached || !layer.shown || !layer.playCache.size()) return true;
    if (!saved_[count_].assign(layer.playCache.data(), layer.playCache.size())) return false;
    layers_[count_++] = &layer;
    PoseBlock unused{};
    const double time = layer.time;
    LayerWalk walk(layer, unused.view(layer.count), 0);
    walk.frame = &frame;
    walk.run(layer.time = kLateTime, layer.skipFinite);
    layer.time = time;
    return true;
  }

 private:
  Layer* layers_[BlockPlan::kMostLayers] = {};
  Buffer<double> saved_[BlockPlan::kMostLayers];
  int count_ = 0;
};

}  // namespace

bool packInstances(const BlockPlan& plan, const Stack& stack, BlockKind kind, double now, uint32_t* words) {
  const Words out(plan, words);
  packRest(plan, stack, kind, out);
  AnchorsAhead ahead;
  for (const PlanLayer& own : std::span(plan.layers, plan.layerCount)) {
    if (plan.anchored && !ahead.take(*own.layer, {static_cast<const PoseStack&>(stack), now})) return false;
    packLayer(plan, own, kind, out);
  }
  return true;
}

}  // namespace tw
