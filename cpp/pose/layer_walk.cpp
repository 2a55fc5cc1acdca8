#include "pose/layer_walk.hpp"

#include "pose/keyed_poses.hpp"

namespace tw {
namespace {

// An ordinary goal does nothing before it starts.
TW_INLINE bool isIdle(const TimeNode& node, const Times& times) {
  return node.absolute && !node.jumps && !times.lanes && times.offset < 0;
}

TW_INLINE void applyMany(const Layer& layer, const TimeNode& node, const Poses& poses, const F4* progress) {
  const auto& [splats, varying] = PoseRowCache::of(*layer.track->row)->wideAmounts[node.index];
  F4 room[kBlockQuads][kMostAmounts];
  QuadRun run{poses.quads(), poses.shearQuads(),   poses.count >> 2,
              progress,      node.params,          splats,
              varying,       layer.floatColumns(), static_cast<int>(layer.track->program().columnCount),
              room};
  PoseKernel::of(node).many(run);
}

// Null if memory runs out.
PoseRowCache* cacheFor(Row& row) {
  if (!row.cache) row.cache = new PoseRowCache;
  return PoseRowCache::of(row);
}

bool layOutPlayCache(const Row& row, PoseRowCache& cache) {
  if (!cache.playCacheOffsets.resize(row.nodeCount())) return false;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    const int size = accumulationCacheSize(row.node(index));
    cache.playCacheOffsets[index] = size ? cache.playCacheSize : -1;
    cache.playCacheSize += size;
  }
  cache.playCacheRequired = cache.playCacheSize > 0;
  cache.playCacheRequired |= assignAnchors(row, cache);
  return true;
}

bool preparePlayCache(Layer& layer, KernelTraits traits) {
  Row& row = *layer.track->row;
  if (!row.program().accumulates && !traits.needsAnchor) return true;
  PoseRowCache* cache = cacheFor(row);
  if (!cache || (!cache->playCacheOffsets.size() && !layOutPlayCache(row, *cache))) return false;
  if (!cache->playCacheRequired && !(layer.changingBeneath & kOrientation)) return true;
  // The state in which the last frame found each section comes after the nodes' shares.
  const size_t sectionCount = row.sections ? row.sections->all.size() : 0;
  return !cache->playCacheSize ||
         layer.playCache.resize(static_cast<size_t>(cache->playCacheSize) * layer.count + sectionCount);
}

bool prepareWideAmounts(const Layer& layer) {
  if (layer.count == 1) return true;
  Row& row = *layer.track->row;
  PoseRowCache* cache = cacheFor(row);
  if (cache && cache->wideAmounts.size()) return true;
  if (!cache || !cache->wideAmounts.resize(row.nodeCount())) return false;
  for (uint32_t index = 0; index < row.nodeCount(); ++index) {
    const TimeNode node = row.node(index);
    WideAmounts& wide = cache->wideAmounts[index];
    for (int part = 0; !node.group && part < PoseKernel::of(node).amounts; ++part) {
      wide.splats[part] = splat<F4>(node.params[part].value);
      wide.varying |= node.params[part].isColumn() << part;
    }
  }
  return true;
}

bool prepareSections(Layer& layer) {
  if (!layer.track->row->sections) return true;
  PoseRowCache* cache = cacheFor(*layer.track->row);
  return cache && measureSections(layer, *cache);
}

// The state in which a play ends is folded into the rest pose, where the bias of float sines would build up
// from play to play. So where all instances of a block end alike, that state is worked out once, in doubles.
bool prepareEndEffect(Layer& layer, KernelTraits traits) {
  Row& row = *layer.track->row;
  const Program& program = row.program();
  if (layer.count == 1 || program.columnCount || program.hasGoals || row.lastEnd == kInfinity) return true;
  if (!traits.closedForm || traits.hasLiveInputs) return true;
  PoseRowCache* cache = cacheFor(row);
  if (cache && cache->endEffect.size()) return true;
  if (!cache || !cache->endEffect.resize(kEffectNumbers)) return false;
  Effect<double> effect = measureEffect(
      State{}, program.reads, [&](State& state) { LayerWalk(layer, viewOf(state), 0).run(kInfinity); });
  clearEffect(effect, ~program.changes);
  Effects{cache->endEffect.data(), false}.set(0, effect);
  return true;
}

}  // namespace

KernelTraits traitsOf(const Row& row, uint32_t first, uint32_t end) {
  KernelTraits all{.closedForm = true};
  for (uint32_t index = first; index < end; ++index) {
    const TimeNode node = row.node(index);
    if (node.group) continue;
    const KernelTraits& own = PoseKernel::of(node).traits;
    all.closedForm &= own.closedForm;
    all.needsAnchor |= own.needsAnchor;
    all.hasLiveInputs |= own.hasLiveInputs;
  }
  return all;
}

bool preparePoseLayer(Layer& layer) {
  const Row& row = *layer.track->row;
  std::optional<KernelTraits>& traits = row.program().traits;
  if (!traits) traits = traitsOf(row, 0, row.nodeCount());
  layer.closedForm = traits->closedForm;
  return preparePlayCache(layer, *traits) && prepareWideAmounts(layer) && prepareSections(layer) &&
         prepareEndEffect(layer, *traits);
}

double* LayerWalk::playCacheOf(const TimeNode& node) const {
  if (!layer_.playCache.size()) return nullptr;
  const int32_t offset = PoseRowCache::of(row_)->playCacheOffsets[node.index];
  return offset < 0 ? nullptr : layer_.playCache.data() + offset * layer_.count;
}

void LayerWalk::step(const TimeNode& node, const Times& times) {
  if (node.index >= stopAt) return;
  if (node.deferred || (layer_.anyMuted && node.absolute)) return stepInPart(node, times);
  stepInFull(node, times);
}

void LayerWalk::stepInFull(const TimeNode& node, const Times& times) {
  const bool anchored = playCacheOf(node) && needsAnchor(node) && !layer_.nearLiveInputs;
  if (!poses_.wide()) {
    double progress = progressAt(node, times.offset);
    if (anchored) progress = anchor(node, 0, times.offset, progress);
    if (!node.isIdleAt(times.offset, progress)) applyStep(layer_, node, poses_, lane_, progress);
    return;
  }
  if (!anchored && isIdle(node, times)) return;
  if (node.keysAt) return kKeyedPoses->many(layer_, node, times, poses_);
  F4 progress[kBlockQuads];
  progressAt(node, times, count_, progress);
  for (int lane = 0; anchored && lane < count_; ++lane) {
    float& own = reinterpret_cast<float*>(progress)[lane];
    own = anchor(node, lane, times.at(lane), own);
  }
  applyMany(layer_, node, poses_, progress);
}

// Out of line for speed: other steps then set aside no room for the copy.
[[gnu::noinline]] void LayerWalk::stepInPart(const TimeNode& node, const Times& times) {
  ChannelLanes spared = mutedLanes(node);
  spared.add(node.deferred, waitingLanes(times, count_));
  const Lanes own = laneRange(0, count_);
  if ((spared.inAll(node.changes) & own) == own) return;
  if (!(spared.inAny(node.changes) & own)) return stepInFull(node, times);
  PoseBlock before;
  poses_.copyTo(before.view());
  stepInFull(node, times);
  before.view(count_).copyTo(poses_, spared);
}

ChannelLanes LayerWalk::mutedLanes(const TimeNode& node) const {
  return layer_.anyMuted && node.absolute ? layer_.masks->muted.from(layer_.first + lane_) : ChannelLanes{};
}

void applyStep(const Layer& layer, const TimeNode& node, const Poses& pose, int lane, double progress) {
  if (node.keysAt) {
    const PlainLayer own{&layer, layer.track->row.get(), static_cast<Pose<double>*>(pose.pose),
                         static_cast<Shear<double>*>(pose.shear), 0};
    return kKeyedPoses->exact(node, &own, &progress, 1, lane);
  }
  if (!layer.track->program().columnCount)
    return PoseKernel::of(node).one(pose, node.params, &node.params->value, progress);
  double amounts[kMostAmounts];
  for (int index = 0; index < PoseKernel::of(node).amounts; ++index) {
    amounts[index] = layer.amount(node.params[index], lane);
  }
  PoseKernel::of(node).one(pose, node.params, amounts, progress);
}

}  // namespace tw
